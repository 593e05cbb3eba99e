"""The executor, which cuts work into tasks for this machine's threads or for a cluster."""
