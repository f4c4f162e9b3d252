"""The supervised resolver. Rules settle names, and three small networks place the other mentions:

1. `linking` ranks each mention's antecedents.
2. `adoption` offers each chain without a name to the chains around it.
3. `tracking` follows each person through the text, both ways, and moves the mentions that misfit.
"""
