from ..naive import NaiveCoref as RankingCoref
