"""The languages, a module each."""

from twoends.marking.languages.c import C
from twoends.marking.languages.java import Java
from twoends.marking.languages.javascript import JavaScript
from twoends.marking.languages.language import Language
from twoends.marking.languages.ocaml import OCaml
from twoends.marking.languages.python import Python
from twoends.marking.languages.whole_programs import Go, Rust, TypeScript

LANGUAGES: dict[str, type[Language]] = {
    suffix: language
    for language in (Python, C, OCaml, Java, JavaScript, Go, Rust, TypeScript)
    for suffix in language.suffixes
}
