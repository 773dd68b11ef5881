"""Compiles each engine module that has a .pxd beside it. The rest is in pyproject.toml."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

ENGINE = Path("engine")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; the C types are in the .pxd
    "infer_types": True,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,  # nothing inspects the functions, and this way they compile sooner
}


class AllOrNothing(build_ext):
    """Compiled modules call each other in C, so none can work beside a plain one."""

    def build_extensions(self):
        try:
            for extension in self.extensions:
                if self.compiler.compiler_type == "unix":
                    extension.extra_compile_args = ["-g0"]
            with ThreadPoolExecutor(os.cpu_count()) as compilers:
                list(compilers.map(self.build_extension, self.extensions))
        except (BaseError, CCompilerError) as error:
            self.warn(f"The solver will run as plain Python: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
                # An editable install may have left one beside its source.
                (ENGINE / self.get_ext_filename(extension.name)).unlink(missing_ok=True)


sources = [pxd.with_suffix(".py") for pxd in sorted(ENGINE.rglob("*.pxd"))]
extensions = cythonize(
    [
        Extension(".".join(source.relative_to(ENGINE).with_suffix("").parts), [str(source)])
        for source in sources
        if source.exists()
    ],
    include_path=[str(ENGINE)],
    compiler_directives=DIRECTIVES,
)
for extension in extensions:
    extension.optional = True  # without a C compiler the same source runs as plain Python

setup(ext_modules=extensions, cmdclass={"build_ext": AllOrNothing})
