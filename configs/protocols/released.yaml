# What the released scripts of "Identifying Source-Language Dialects in Translation" do.
# `protocol: released` makes these the defaults of a classify experiment.
split: given
lengths: whole
sampling: windows
fit: all
text: unaccented
lists: as-written
weighting: log-entropy
f1: weighted
seeds: [1]
