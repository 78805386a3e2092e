"""Names of devices, and the nouns of hardware."""

import re

from citeark.parsing.lexicon.phrase_table import any_of, nouns, word_set

VENDORS = word_set("nvidia amd intel apple google huawei qualcomm xilinx aws ibm arm tesla")
# Each starts a device's name, and a model may follow.
FAMILIES = any_of(
    "rtx|gtx|geforce|quadro|titan|jetson|dgx|hgx|radeon|instinct|epyc|ryzen|threadripper|xeon",
    "gaudi|tpu|tpus|trainium|inferentia|graviton|ascend|snapdragon|raspberry pi|iphone|macbook",
    "cortex|alveo|versal|zynq|virtex|stratix|hopper|ampere|blackwell|volta|grace hopper|cerebras",
    "core i3|core i5|core i7|core i9|core ultra",
)
# Each is a device's name by itself.
MODEL = re.compile(
    r"(?:[ahvp]100|[ah]800|g?[hb]200|g?b[13]00|h20|a10g?|a[34]0|a[456]000|l4|l20|l40s?|t4|k80"
    r"|mi[0-9]{2,3}[ax]?|[rg]tx[0-9]{3,4}(?:ti)?|tpuv[0-9][a-z]?|gaudi[23]|graviton[2-4]|a64fx"
    r"|esp32|stm32\w*)s?"
)
# Words that go on a name which has begun.
VARIANTS = word_set(
    """ti super pro max ultra ada laptop sxm pcie nvl orin xavier nano agx nx gold platinum silver
    xt xtx gen air silicon"""
)
PARTS = any_of(
    nouns(
        "gpu|cpu|tpu|npu|fpga|core|node|server|machine|card|device|socket|nic|ssd|hdd|disk|drive"
        "|link|network|switch|port|interconnect|dimm|laptop|phone|processor|board|connection|instance"
    ),
    "ethernet|infiniband|nvlink|pcie|nvme|roce|hbm|hbm2|hbm2e|hbm3|hbm3e|ddr3|ddr4|ddr5|gddr6",
    "lpddr4|lpddr5|l1|l2|l3|llc",
)
