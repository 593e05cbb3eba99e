"""The name of a study's folder, where the user gives none."""

import hashlib
import json
import re
import unicodedata

from giramazzo.settings import Rules, changes


def folder_name(rules: Rules) -> str:
    """Safe on any system, and different for different rules, even under one name."""
    letters = unicodedata.normalize("NFKD", rules.name).encode("ascii", "ignore").decode()
    name = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40].rstrip("-") or "rules"
    changed = changes(rules)
    digest = hashlib.sha256(json.dumps(changed, sort_keys=True).encode()).hexdigest()
    return f"{name}-{digest[:8]}" if changed else name
