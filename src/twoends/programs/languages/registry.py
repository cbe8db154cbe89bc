"""Which language a file is in. Each is named, not imported: every student's worker would pay."""

PYTHON_SUFFIXES = (".py", ".ipynb")
_SUFFIXES = {
    "python.language:Python": PYTHON_SUFFIXES,
    "c:C": (".c", ".cpp", ".cc", ".cxx", ".c++"),
    "ocaml:OCaml": (".ml",),
    "java:Java": (".java",),
    "javascript:JavaScript": (".js", ".mjs", ".cjs"),
    "whole_programs:Go": (".go",),
    "whole_programs:Rust": (".rs",),
    "whole_programs:TypeScript": (".ts",),
}
LANGUAGE_BY_SUFFIX = {
    suffix: f"{__package__}.{language}"
    for language, suffixes in _SUFFIXES.items()
    for suffix in suffixes
}
# We recognise these only to say what to do with them, so --build and --run may serve them.
NOT_RUN = (".ts",)
