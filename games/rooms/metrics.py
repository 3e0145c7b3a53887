from prometheus_client import Counter, Gauge, Histogram

ACTION_SECONDS = Histogram("burncard_action_seconds", "Time to commit or refuse one action")
FAILED_STEPS = Counter("burncard_failed_steps", "Steps that raised, putting their room off")
SOCKETS = Gauge("burncard_sockets", "Open room sockets in this process")
