"""`python -m function` is the `function-database` command."""

from function.main import PROGRAM, main

if __name__ == "__main__":
    main(prog_name=PROGRAM)
