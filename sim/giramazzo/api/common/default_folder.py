"""A study's folder, where the user gives none."""

import hashlib
import json
import re
import unicodedata
from pathlib import Path

from giramazzo.runner.storage.study_folder import StudyFolder
from giramazzo.settings import Rules, changes


def plain_name(text: str) -> str:
    """Safe on any system. It may be empty."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40].rstrip("-")


def folder_name(rules: Rules) -> str:
    """Different for different rules, even under one name."""
    name = plain_name(rules.name) or "rules"
    changed = changes(rules)
    digest = hashlib.sha256(json.dumps(changed, sort_keys=True).encode()).hexdigest()
    return f"{name}-{digest[:8]}" if changed else name


def default_folder(name: str, command: str) -> StudyFolder:
    return StudyFolder(Path("reports", name), command, by_default=True)
