def speakers(nlp, text, characters):
    doc = nlp.make_doc(text)
    doc._.characters = characters
    return [quote.speaker and quote.speaker.name for quote in nlp(doc)._.quotes]


def test_a_short_alias_does_not_take_the_words_of_someone_outside_the_cast(nlp):
    text = 'Tom Aker runs the ferry.\n\n"We sail at six," Aker said.'
    for members in (["Nils Aker"], ["Nils Aker", "Eva Aker"]):
        cast = [{"name": each, "aliases": ["Aker"]} for each in members]
        assert speakers(nlp, text, characters=cast) == ["Tom Aker"]


def test_a_shared_alias_is_decided_by_its_scene(nlp):
    cast = [{"name": each, "aliases": ["Miss Holt"]} for each in ("Marian Holt", "Clara Holt")]
    weather = "The rain fell all week, and the roads were closed.\n\n" * 30
    scene = '{} came into the kitchen alone and put down her basket.\n\n"{}," said Miss Holt.\n\n'
    text = (
        scene.format("Marian Holt", "It is late") + weather + scene.format("Clara Holt", "I am wet")
    )
    assert speakers(nlp, text, characters=cast) == ["Marian Holt", "Clara Holt"]
