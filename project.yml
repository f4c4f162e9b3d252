title: "spacy_quotes"
description: >
  Who said what in English news and fiction. These commands rebuild every shipped model and word
  list, measure the pipeline and rerun the two papers' experiments. They need
  `pip install -e ".[train,study,benchmark]"`; docs/training.md has the rest.
  To change a variable: `spacy project run COMMAND . --vars.NAME VALUE`.

vars:
  # Where the corpora are, or are to be downloaded to.
  corpora: "assets/corpora"
  # The folder that holds WordNet's data.noun.
  wordnet: "/usr/share/wordnet"
  # spaCy pipelines, by name or path: the encoder's teacher, with the version that it must have, and the benchmark's peer.
  teacher: "en_core_web_lg==3.8.0"
  peer: "en_core_web_sm"
  # The pipeline that parses the study's French texts.
  french: "fr_core_news_md"
  seed: 0
  # For a trial at small size: the tokens of each corpus, and the encoder's steps. 0 is all.
  tokens: 0
  steps: 0
  config: "configs/default.cfg"
  feed: "assets/feed.xml"
  # Your own corrected output, for `add-records`.
  records: "records.jsonl"
  corrections: ""
  genre: "news"

directories: ["corpus", "training", "metrics"]

workflows:
  all: [fetch, convert, word-lists, teach, train-encoder, train-stages, evaluate, package]
  train: [teach, train-encoder, train-stages]
  papers: [fetch, convert, wolf, convert-french, study]

commands:
  - name: fetch
    help: "Download the corpora that are not in the `corpora` folder yet, at pinned commits"
    script:
      - "python -m spacy_quotes.project fetch '${vars.corpora}'"

  - name: convert
    help: "Convert the corpora and the labelled texts to DocBins"
    script:
      - "python -m spacy_quotes.project convert '${vars.corpora}' corpus --tokens ${vars.tokens}"
    deps: ["assets/splits.json", "assets/polnear-speakers", "assets/casts.txt", "assets/speakers.jsonl", "assets/chains", "assets/labels", "assets/written", "spacy_quotes/corpora"]
    outputs: ["corpus/dev"]

  - name: add-records
    help: "Add your own corrected results to the training data"
    script:
      - "python -m spacy_quotes.project convert-records '${vars.records}' corpus/train/own.spacy --genre ${vars.genre} '--corrections=${vars.corrections}'"

  - name: word-lists
    help: "Derive the word lists and the semantic network"
    script:
      - "python -m spacy_quotes.project word-lists '${vars.wordnet}' spacy_quotes/english/data"
      - "python -m spacy_quotes.project semantic-network '${vars.wordnet}' spacy_quotes/english/data"

  - name: teach
    help: "Parse the training texts with the teacher"
    script:
      - "python -m spacy_quotes.project teach corpus/train corpus/taught '${vars.teacher}' --processes 2"
    deps: ["corpus/train"]
    outputs: ["corpus/taught"]

  - name: train-encoder
    help: "Fine-tune a wide encoder and distil it; each step resumes from its checkpoint"
    script:
      - "python -m spacy_quotes.project train-encoder corpus/train corpus/taught training/wide --max-steps ${vars.steps} --seed ${vars.seed}"
      - "python -m spacy_quotes.project distil-encoder corpus/train corpus/taught training/wide training --max-steps ${vars.steps} --seed ${vars.seed}"
    deps: ["corpus/train", "corpus/taught", "spacy_quotes/training/encoder"]
    outputs: ["training/encoder.onnx"]

  - name: tune-encoder
    help: "Train the shipped encoder further, in a fraction of the time of train-encoder"
    script:
      - "python -m spacy_quotes.project train-encoder corpus/train corpus/taught training --start spacy_quotes/models --epochs 1 --max-steps ${vars.steps} --seed ${vars.seed}"

  - name: coach-encoder
    help: "On a GPU: fine-tune BERT-base, and have the shipped encoder learn from it"
    script:
      - "python -m spacy_quotes.project train-encoder corpus/train corpus/taught training/large --large --epochs 2 --max-steps ${vars.steps} --seed ${vars.seed}"
      - "python -m spacy_quotes.project distil-encoder corpus/train corpus/taught training/large training --student spacy_quotes/models --epochs 4 --max-steps ${vars.steps} --seed ${vars.seed}"

  - name: train-stages
    help: "Train the detector, the resolver and the attribution methods, on the new encoder or else the shipped one"
    script:
      - "python -m spacy_quotes.project train-detector corpus/train training"
      - "python -m spacy_quotes.project train-stages corpus/train training --seed ${vars.seed}"
      - "python -m spacy_quotes.project train-learners corpus/train training"

  - name: evaluate
    help: "Score a pipeline on the dev splits, with any newly trained models: as set, and with no threshold"
    script:
      - "python -m spacy_quotes.project evaluate corpus/dev metrics/accuracy.json --config '${vars.config}' --models training"
      - "python -m spacy_quotes.project evaluate corpus/dev metrics/accuracy-all.json --config '${vars.config}' --models training --threshold 0"
    outputs_no_cache: ["metrics/accuracy.json", "metrics/accuracy-all.json"]
    no_skip: true

  - name: evaluate-people
    help: "Score the joining of speakers across PolNeAR's dev articles"
    script:
      - "python -m spacy_quotes.project evaluate-people corpus/dev/polnear.spacy metrics/people.json"

  - name: package
    help: "Put the newly trained models into the package, and build its wheel"
    script:
      - "python -m spacy_quotes.project install-models training"
      - "python -m build --wheel"

  - name: benchmark
    help: "Measure speed, start-up time and memory beside en_core_web_sm and textacy"
    script:
      - "python -m spacy_quotes.project benchmark corpus metrics/speed.json --peer '${vars.peer}'"

  - name: benchmark-scaling
    help: "Measure the command's memory on 1,000 and 10,000 articles, and its rate on two processes"
    script:
      - "python -m spacy_quotes.project benchmark-scaling corpus metrics/scaling.json"

  - name: benchmark-results
    help: "Measure `people` and `convert` on up to 100,000 records"
    script:
      - "python -m spacy_quotes.project benchmark-results corpus/dev/polnear.spacy metrics/results.json"

  - name: benchmark-serve
    help: "Measure `serve` under eight clients, beside `extract`"
    script:
      - "python -m spacy_quotes.project benchmark-serve corpus/dev/polnear.spacy metrics/serve.json"

  - name: wolf
    help: "Derive the French semantic network from WOLF, for salience_coref's `wolf` setting"
    script:
      - "python -m spacy_quotes.project french-network '${vars.corpora}' '${vars.wordnet}' corpus/french/wolf.txt.gz"
    deps: ["spacy_quotes/training/french_network.py"]
    outputs: ["corpus/french/wolf.txt.gz"]

  - name: convert-french
    help: "Parse fr-litbank, once for every run of the study"
    script:
      - "python -m spacy_quotes.project convert-french '${vars.corpora}' corpus/french --pipeline '${vars.french}'"
    deps: ["spacy_quotes/corpora/fr_litbank.py"]
    outputs: ["corpus/french/train.spacy", "corpus/french/dev.spacy"]

  - name: study
    help: "Rerun both papers' experiments, and write the tables into docs/study-results.md"
    script:
      - "python -m spacy_quotes.evaluation.study configs/study.cfg metrics/study --set 'paths.sources=${vars.corpora}'"

  - name: feed
    help: "Add the quotes of a feed's new items to quotes.jsonl"
    script:
      - "spacy-quotes extract '${vars.feed}' -o quotes.jsonl --resume"
