"""What goes on behind the pages: the jobs, and the figures that follow an edit."""
