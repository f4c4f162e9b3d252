"""The supervised resolver: one network says who is meant by each mention in a run of them.

`anaphora` lays out the mentions and `antecedents` and `people` describe what each may stand for.
`resolver` runs the network along the text and gathers its answers into chains.
"""
