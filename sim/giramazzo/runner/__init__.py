"""Playing a scenario's games: in bulk on threads or a cluster, or one decision at a time."""
