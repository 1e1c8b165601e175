"""Each command's options. Its work is imported only when it runs, to keep --help quick."""
