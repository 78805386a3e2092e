"""The file formats as typed records, with no input or output.

A finding (finding/) and evidence (evidence/) go in; verdicts, conclusions and the gate's result
come out. params.py names cells, and hardware.py has the facts about devices.
"""
