"""What stands in for the messages that leave.

`fold` tells the story: `deeds` and `voices` read what left, `story`, `state` and `files` turn it
into units, `scoring` and `packing` choose among those, and `text` writes and reads them.
"""
