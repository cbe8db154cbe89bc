"""The languages, a module each."""

from twoends.marking.languages.c import C
from twoends.marking.languages.language import Language
from twoends.marking.languages.ocaml import OCaml
from twoends.marking.languages.python import Python

LANGUAGES: dict[str, type[Language]] = {
    suffix: language for language in (Python, C, OCaml) for suffix in language.suffixes
}
