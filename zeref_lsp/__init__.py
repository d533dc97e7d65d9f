"""The front ends of zeref-lsp: a command line and a language server. They only translate."""
