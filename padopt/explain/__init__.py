"""What `padopt explain` shows: the analysis's facts about each pad, access and structured op."""
