"""Words that say when a claim holds, and whose code it is about."""

import math

from citeark.parsing.lexicon.phrase_table import Phrases, any_of, nouns, word_set

# These open a condition. True if it names what is left out.
OPENERS: Phrases[bool] = Phrases(
    {
        "on|in|at|for|with|under|using|via|during|after|across|over|inside|upon|when|whenever|if"
        "|once|while|where|given|assuming|provided|as long as|so long as|from|beyond|above|below"
        "|up to|until|starting at|since|between|@": False,
        "except|except on|except for|except in|except with|except when|except at|excluding|unless"
        "|without|with no|not on|not for|not in|not with|not when|other than|apart from|outside"
        "|aside from|not counting|ignoring|barring": True,
    }
)
# These give the cause of a gain, which is no condition.
EXPLANATIONS = any_of(
    "thanks to|due to|owing to|because|because of|courtesy of|powered by|by using|by means of"
)
# A phrase of these alone praises the code or its inputs: "with zero dependencies".
PRAISE = word_set(
    """dependency dependencies deps api apis interface output outputs answers features guarantees
    behaviour behavior correctness safety compatibility readability simplicity portability semantics
    functionality ergonomics syntax zero identical equivalent unchanged compatible exact exactly
    external extra unsafe clean cleaner simple simpler familiar sacrificing compromising breaking
    changing losing real world life realistic representative everyday practical"""
)
# In the sentence's subject these describe the code: "summing with the formula".
DESCRIBING = word_set("with using via in from over")
MADE = word_set("written rewritten implemented built measured timed benchmarked")
# "Over" before these names a route, and no baseline.
CHANNELS = any_of("network|wire|internet|lan|wan|wifi|tcp|udp|tls|http|https|loopback|nfs|ssh")
# What follows these explains or adds, and sets no condition.
ASIDES = word_set(
    """and but which so thus hence thanks because due by see making allowing enabling resulting
    leading yielding giving saving cutting reducing according"""
)

_LARGE = "large big bigger biggest larger largest huge massive long longer longest"
_SMALL = "small smaller smallest tiny short shorter shortest"
# The words of each exclude each other.
FAMILIES = [
    word_set(words)
    for words in (
        "linux mswindows macos freebsd android ios",
        "amd64 arm riscv wasm",
        "large medium small",
        "warm cold",
    )
]
# One spelling for each, in a claim and in the evidence.
SYNONYMS = {
    spelling: names.split()[0]
    for names in (
        f"{_LARGE} high heavy many",
        f"{_SMALL} low light few",
        "mswindows windows win win32",
        "macos darwin osx mac",
        "linux ubuntu debian fedora",
        "arm aarch arm64 aarch64",
        "amd64 x86 x64",
        "thread nthreads procs workers worker jobs cores core cpus concurrency clients",
        "batch bs bsz batchsize",
        "length len seq seqlen sequence sequences context ctx",
        "dim dimension dimensions hdim",
        "gpu ngpus cuda",
        "warm hot",
        "cold flushed",
        "single serial",
        "multi multiple parallel",
    )
    for spelling in names.split()
}
# These narrow a claim wherever they stand, unless they describe one of `CODE`.
NARROWING = any_of(
    f"{_LARGE} {_SMALL}".replace(" ", "|"),
    "cold|warm|hot|cached|uncached|warmed|idle|steady state|first call|first run|first request",
    "single threaded|single thread|single core|multi threaded|multithreaded|multi core|multicore",
    "linux|windows|macos|freebsd|android|ios|arm|arm64|aarch64|x86|wasm",
    "avx|avx2|avx512|sse|sse2|sse4|neon|sve|simd|uncontended|contended|amortized|amortised",
    "presorted|sorted|unsorted|sparse|dense|batched|unbatched|debug|compressed|uncompressed",
    "backward|bwd|causal|fp64|fp32|tf32|fp16|bf16|fp8|int8|int4|float32|float16|bfloat16",
    but="large language|long term|in short|short of|as long as|no longer|hot path|hot loop"
    "|small overhead|small cost|small price|small fraction|huge speedup|big speedup|large margin"
    "|massive speedup|huge improvement|big improvement|big win|small slowdown|tiny overhead",
)
# In a condition these ask for a match even beside other words that have one.
SWITCHES = word_set("cache caching jit gil gc lto pgo")
CODE = any_of(
    nouns(
        "version|implementation|kernel|path|backend|variant|build|code|library|parser|engine|port"
        "|algorithm|allocator|mode|binary|routine|rewrite|approach|method|tool|package|crate"
    )
)
# A time that is not the one on the clock, and the words that a metric or a timer has for it.
CLOCKS = Phrases(
    {
        "cpu time|cpu seconds|processor time|process time": "cpu process",
        "user time": "user",
        "system time|sys time": "system sys",
        "gpu time|device time": "gpu device cuda",
    }
)
# Before a time, in a comparison, these ask for a statistic that no reading gives.
EXTREMES = Phrases(
    {
        "max|maximum|peak|worst case|worst": "max maximum peak worst",
        "min|minimum|best case": "min minimum best",
    }
)
# "Per" before these divides the value.
DIVISORS = any_of("core|thread|cpu|gpu|node|machine|server|worker|watt|dollar|socket|connection")
COUNTS = {"single": (1, 1), "dual": (2, 2), "multi": (2, math.inf), "multiple": (2, math.inf)}
# A number beside these is of that parameter, and of no other.
PARAMETERS = word_set("thread batch gpu node dim seed version depth layer head rank dropout")
REPEATS = any_of(nouns("run|trial|seed|repetition|repeat|round|iteration|sample|measurement"))
SIZE_NAMES = word_set(
    """n m k size length count num bytes elements items rows keys entries records arg args param
    input file dataset data case name tokens kb mb gb"""
)
# They say no more than that something was measured.
GENERAL = any_of(
    nouns(
        "input|case|benchmark|microbenchmark|test|workload|task|suite|set|size|setting|scenario"
        "|configuration|config|setup|experiment|evaluation|measurement|run|trial|call|request"
        "|operation|op|query|file|dataset|problem|example|instance|machine|system|computer|laptop"
        "|device|mode|pass|phase|stage|release|patch|change|commit|update|result|shape|value|item"
        "|element|condition|situation|end|time|point|comparison|use|user|number|range|variety"
        "|count|fraction|cost|price|table|figure|section|chart|plot|lookup|frame|response|iteration"
    ),
    "data|hardware|practice|general|fact|total|overall|testing|tested|measured|benchmarked|tried",
    "most|some|several|various|different|certain|typical|common|normal|usual|standard|default",
    "every|any|each|all|both|single|one|our|my|your|own|such|other|itself|them|us|me|you|mine|ours",
    "new|latest|current|now|enabled|turned|active|used|applied|running|whole|entire|full|wide",
    "wall|clock|real time|half|part|turn|addition|particular|least|best|worst|peak|board|forward",
    "exception|exceptions|fail|matter|percentile|th|above|below|following|shown|reported|up|out",
    "training|inference|prefill|decode|decoding|x|times|only|alone|internal|everyone|very|flops|flop|model|same",
)

# "Than" one of these compares with all the other code that was measured.
RIVALS = any_of(
    "any|anything|all|every|everything|other|others|next|second|runner up|closest|nearest|best",
    "fastest|rest|competition|competitors|competitor|rivals|alternatives|alternative|leading",
)
# Names of well-known code. Those that a slash joins are of the same code.
PRODUCTS = {
    name: names
    for names in word_set(
        """numpy/np pandas/pd polars/pl scipy dask duckdb sqlite postgres/postgresql/pg mysql redis
        pytorch/torch tensorflow/tf jax triton cupy numba cython pypy cpython/python/py
        beautifulsoup/bs/bsoup lxml opencv/cv pillow/pil scikitlearn/sklearn pyyaml/yaml
        ujson orjson simplejson rapidjson simdjson msgspec pydantic requests httpx aiohttp
        grep ripgrep/rg gcc clang npm yarn pnpm pip uv gzip zstd brotli cublas cutlass"""
    )
    for name in names.split("/")
}
# Any name may be that of a function of these: `einsum` for "NumPy".
LIBRARIES = word_set(
    "numpy pandas polars scipy pytorch torch tensorflow jax cupy python cpython opencv sklearn"
)
OURS = word_set("our ours my mine we us this")
OWN_NAMES = word_set("new ours our mine head proposed candidate patched after subject")
OTHERS = word_set(
    """old older previous prior legacy original baseline base before reference ref naive stock
    vanilla rival rivals competitor competitors competing competition alternative alternatives
    other others their theirs they existing upstream without"""
)
# A baseline with one of these names may be anything that the words call it.
LABELS = OTHERS | word_set(
    """new slow fast simple plain default standard std stdlib builtin native eager loop main master
    current control off none false true cpu gpu serial scalar unfused dense vendor lib library"""
)
COSTS = any_of(nouns("overhead|penalty|regression|cost|loss|drop|degradation|hit"), "adds|loses")
