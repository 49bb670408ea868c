# A rule only waits for a process of its own, so a thread is enough to run it.
force-use-threads: true
scheduler: greedy
# Artifacts appear whole or not at all, so a killed run needs no clean-up before the next.
rerun-incomplete: true
nolock: true
