"""Names, numbers and sentences that several commands share, in the language in force."""
