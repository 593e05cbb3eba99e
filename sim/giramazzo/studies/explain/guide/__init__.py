"""A guide: the judges' play distilled into a short decision list, in TOML policies' language."""
