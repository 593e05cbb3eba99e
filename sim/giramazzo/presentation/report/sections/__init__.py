"""The report's sections: a file for each question, or for a part of one."""
