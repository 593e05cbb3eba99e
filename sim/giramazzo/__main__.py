"""`python -m giramazzo`."""

from giramazzo.cli import main

if __name__ == "__main__":
    main()
