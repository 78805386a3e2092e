"""Words that say which way something moves, and by which statistic."""

from citeark.parsing.lexicon.phrase_table import Phrases, any_of, nouns, verbs
from citeark.parsing.predicate import Aggregate, Direction

COMPARATIVES: Phrases[Direction] = Phrases(
    {
        "faster|quicker|speedier|swifter|snappier|sooner"
        "|as fast|as quickly|as quick|more quickly": "faster",
        "slower|as slow|more slowly": "slower",
        "more|higher|greater|larger|bigger|longer|extra|additional|added|heavier|denser|wider|deeper"
        "|hotter|fresher|richer"
        "|costlier|as much|as many|as long|as large|as big|as high|as expensive|as often": "higher",
        "less|lower|fewer|lesser|smaller|shorter|cheaper|lighter|leaner|tighter|sparser|as small"
        "|as few|as little|as low|as cheap|more compact|slimmer|thinner|narrower|rarer": "lower",
        "better|stronger|superior|ahead|as efficient|as good|as accurate": "better",
        "worse|weaker|poorer|behind|shy of": "worse",
        "lower bound|lower bounds|higher order|higher level|lower level|no longer|as long as the"
        "|more recently|more importantly|more specifically|by as little": None,
    }
)
# After "more" these turn it into "better", and after "less" into "worse".
VIRTUES = any_of(
    "efficient|efficiently|accurate|accurately|effective|performant|precise|reliable|responsive",
    "effectively|economical|scalable|robust",
)
CHANGE_NOUNS: Phrases[Direction] = Phrases(
    {
        nouns("speedup|speed up|speedup ratio|acceleration"): "faster",
        nouns("slowdown|slow down"): "slower",
        nouns("increase|rise|jump|surge|increment|growth|uptick|expansion"): "higher",
        nouns("reduction|decrease|cut|drop|saving|compression|compression ratio|decline")
        + "|dip|shrinkage|mitigation of|decrement|diminution": "lower",
        nouns("gain|improvement|boost|enhancement|uplift|lift|advantage|benefit"): "better",
        nouns("overhead|loss|penalty|regression|degradation|deterioration|sacrifice"): "worse",
        "degeneration|worsening|bandwidth waste|memory waste|space waste|bloat": "worse",
        nouns("performance hit|speed hit|accuracy hit|performance impact|accuracy cost"): "worse",
        nouns("performance cliff"): "worse",
        "throughput cost|latency cost|runtime cost|speed cost|latency impact|runtime impact"
        "|area cost|hardware cost|performance cost|quality cost|quality hit": "worse",
        "growth rate|expansion factor": None,
        "performance lead|accuracy lead|lead over|performance edge|outperformance|bump"
        "|win in|edge over|leap|leaps|betterment|superiority": "better",
        nouns("relative promotion"): "better",
        "throughput edge|speed edge|accuracy edge|margin over": "better",
        "performance decay|accuracy decay|latency premium|cost premium": "worse",
        "packet loss|drop in replacement|drop rate|loss rate"
        "|logistic regression|linear regression|loss function": None,
    }
)
# A noun with one of these directions is a change at any level: "the overhead falls to 2%".
LEVELLESS: tuple[Direction, ...] = ("worse", "slower", "faster")
CHANGE_VERBS: Phrases[Direction] = Phrases(
    {
        verbs("accelerate|expedite")
        + "|speed up|speeds up|sped up|speeded up|speeding up": "faster",
        "slows|slowed|slowing|slow down": "slower",
        verbs("increase|raise|extend|expand|inflate|grow|rise|climb|jump|elevate|lift")
        + f"|grew|rose|grown|risen|{verbs('prolong|lengthen|widen|soar')}": "higher",
        verbs("reduce|decrease|lower|save|shrink|shorten|slash|compress|decline|eliminate|shave")
        + "|cut|cuts|cutting|drop|drops|dropped|dropping|shrank|shrunk|fall|falls|fell|trims"
        "|trimming|minimizes|minimizing|trimmed|fallen|falling|went down|goes down": "lower",
        verbs("curb|curtail|diminish|lessen|mitigate|alleviate|plummet|plunge"): "lower",
        verbs("improve|boost|enhance|outperform|surpass|beat|outpace|gain|exceed|advance")
        + f"|out perform|out performs|outruns|{verbs('outscore|outclass|outshine')}|outstrips"
        f"|outstripping|{verbs('bolster|uplift')}": "better",
        verbs("degrade|worsen|underperform|trail|regress|sacrifice")
        + "|lags|lagging|lose|loses|losing|hurts": "worse",
        "advanced|advances in|lower bound|lower bounds": None,
    }
)
CHANGE_WORDS = COMPARATIVES | CHANGE_NOUNS | CHANGE_VERBS
# Changes only where a measure is their object: "adds 5% latency", but not "adds 5% noise".
TRANSFERS: Phrases[Direction] = Phrases(
    {
        verbs("add|introduce") + "|incur|incurs|incurring|extra|additional": "higher",
        verbs("remove|avoid") + "|free|frees|freed|freeing|frees up": "lower",
        "costs|costing|at a cost of|at the cost of|gives up|giving up|trades|trading"
        "|at the expense of|at the price of": "worse",
    }
)
# Next to a number: "latency is down 30%", "3 points below".
SIDES: Phrases[Direction] = Phrases(
    {
        "above|up|↑": "higher",
        "below|down|off|short|under the|↓": "lower",
        "up to|take up|takes up|taking up|took up|make up|makes up|making up|eats up|set up": None,
    }
)
# After a noun of change these lead up to its size: "the saving reaches 40%".
ARRIVING = any_of(
    verbs("reach|grow|rise|climb|widen|narrow|shrink|increase|amount|fall"),
    "hits|grew|rose|fell|drops|goes|comes",
)
# After these "from 1 to 4 GB" is a change, though they do not say which way.
MOVING = any_of("goes|went|gone|brings|brought|bringing|changes|changed|up from|down from")
# The number after these is a level, and no change.
CROSSINGS = any_of(
    "drops below|dropped below|not drop below|never drop below|fall below|falls below|fell below",
    "rises above|rose above|not rise above|fall lower|falls lower",
)
# Verbs whose object is the baseline, and no metric.
CONTESTS = any_of(
    verbs("outperform|surpass|beat|outpace|exceed|underperform|trail"),
    verbs("outscore|outclass|outshine"),
    "outstrips|outstripping",
    "out perform|out performs|outruns|lags|lags behind|improves on|improves upon|improves over",
)
# With no number these claim a tie. True if they hedge it.
PARITY = Phrases(
    {
        "on par with|on a par with|at par with|parity with|level with|same": False,
        "comparable|similar": True,
    }
)
# These give a comparison a size, though with no number.
DEGREES = any_of(
    "much|far|way|lot|bit|little|somewhat|times|magnitude|fold|twice|half|margin|margins|factor",
    but="as much|as little|as far as",
)
# Beside a percentage that is a change, it makes it points.
ABSOLUTE = any_of(
    "absolute|abs",
    but=f"{nouns('absolute error|absolute percentage error|absolute deviation|absolute time')}"
    "|absolute percentage|absolute trajectory|absolute relative|abs rel|absolute latency"
    "|absolute runtime|absolute throughput|absolute speedup|absolute speed",
)
# A difference with no direction: "a margin of 3%".
GAPS = any_of(nouns("margin|gap|disparity|difference|change|deviation|variation|impact|delta"))
# A comparative that names its metric too.
IMPLIED_METRICS = Phrases(
    {
        "smaller|bigger|larger|compression": "memory",
        "longer|shorter|as long": "time",
        "accurate": "accuracy",
        "cheaper|costlier|expensive": "cost",
    }
)
# What follows these words describes the baseline, not the subject.
COMPARISONS = any_of(
    "than|over|vs|vs.|versus|compared|compared to|compared with|compared against|against",
    "relative to|comparing to|comparing with|in comparison to|in comparison with",
    but="over time|over all|over the course|over a range|over a wide|over a variety|rather than",
)
BASELINE_LINKS = COMPARISONS | CONTESTS
# "Over" before these spans a sample, and compares with nothing.
SAMPLES = any_of(
    nouns("run|trial|seed|dataset|benchmark|workload|task|suite|set|input|size|length|period|year")
)
AGGREGATES: Phrases[Aggregate] = Phrases(
    {
        "geomean|on geomean|on geometric mean|on geometric average"
        "|gmean|geo mean|geo. mean|geometric mean|geometric average|geomeans"
        "|geometric means|geometrical mean": "geomean",
        "average|on average|on avg|on the average|on an average|averaged|averages|averaging"
        "|averagely|avg|avg.|mean|arithmetic mean": "mean",
        "median": "median",
        "mean absolute|mean squared|mean square|average precision|average recall (ar)"
        "|mean average precision"
        "|moving average|mean field|mean intersection|mean iou|mean opinion|mean reciprocal"
        "|mean per joint|mean per vertex|average displacement|average pooling|mean pooling"
        "|mean teacher|mean shift|mean flow|root mean|median filter|mean angular"
        "|model averaging|weight averaging|federated averaging|parameter averaging|above average"
        "|below average|average human|average humans|average user|average person"
        "|median absolute|mean relative error|mean time to failure"
        "|mean time between|mean time to repair|mean time to recovery|micro averaged|avg@"
        "|gradient averaging|mean variance|mean estimation|mean imputation": None,
    }
)
