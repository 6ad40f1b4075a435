"""`make kotlin-check`: generated Kotlin models read and write all the JSON of the contract's tour.

Its tools are too large for CI. They are fetched once, outside the repository.
"""

import json
import os
import re
import sys
from pathlib import Path

from rtff_cli.openapi.structs import SCHEMAS
from tests.api import test_contract
from tests.api.contract import Contract
from tests.clients.generating import run

TOOLS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rtff" / "kotlin"
KOTLIN = "kotlin=2.3.20"
# The second is JetBrains' own, and has the jars of kotlinx.serialization.
WHEELS = ("openapi-generator-cli==7.26.0", "kotlin-jupyter-kernel==0.19.0.944")
# The client guide gives the same.
OPTIONS = (
    "--library=jvm-retrofit2",
    "--additional-properties=serializationLibrary=kotlinx_serialization,generateOneOfAnyOfWrappers=true",
    # Its models of times do not compile inside a map.
    "--additional-properties=dateLibrary=string",
    "--type-mappings=AnyType=JsonElement",
    "--import-mappings=JsonElement=kotlinx.serialization.json.JsonElement",
)
# The generator says these of any OpenAPI 3.1 document that has a null.
ITS_OWN_WARNINGS = re.compile("3.1 support is still in beta|Failed to get the schema name: null")


class Recorder(Contract):
    def __init__(self, document):
        super().__init__(document)
        self.seen = {}

    def validate(self, schema, value):
        super().validate(schema, value)
        if "$ref" in schema:
            self.seen[f"{schema['$ref'].removeprefix(SCHEMAS)} {json.dumps(value)}"] = None


def fetch_tools():
    """Kotlin's compiler with a JDK, and the wheels."""
    folder = TOOLS / "+".join((KOTLIN, *WHEELS)).replace("=", "")
    if not (folder / "wheels").exists():
        folder.mkdir(parents=True, exist_ok=True)
        run(folder, sys.executable, "-m", "rtff_cli.launcher.conda_install", KOTLIN, folder / "conda")
        run(folder, sys.executable, "-m", "pip", "install", "--no-deps", "--target=wheels", *WHEELS)
    return folder / "conda", folder / "wheels"


def test_the_models_compile_and_lose_nothing_of_any_request_reply_or_event(make_stack, tmp_path):
    conda, wheels = fetch_tools()
    stack = make_stack(env={"RTFF_FEED_SILENCE_SECONDS": "60"})
    document = stack.client().get("/v1/openapi.json")
    recorder = Recorder(document)
    test_contract.test_every_operation_answers_as_documented_and_every_write_acts_once(stack, recorder)
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    (tmp_path / "traffic.txt").write_text("\n".join(recorder.seen))

    def tool(*command):
        path = f"{conda / 'bin'}{os.pathsep}{os.environ['PATH']}"
        java = {"JAVA_HOME": str(conda / "lib" / "jvm"), "JAVA_OPTS": "-Xmx2g"}
        return run(tmp_path, *command, PATH=path, CONDA_PREFIX=str(conda), **java)

    generator = wheels / "openapi_generator_cli" / "openapi-generator.jar"
    said = tool("java", "-jar", generator, "generate", "-g", "kotlin", "-i", "openapi.json", *OPTIONS)
    warnings = [each for each in said.splitlines() if re.search(r"\] (WARN|ERROR)", each)]
    assert [each for each in warnings if not ITS_OWN_WARNINGS.search(each)] == []

    made = tmp_path / "src/main/kotlin/org/openapitools/client"
    sources = [made / "models", made / "infrastructure/Serializer.kt", *made.glob("*/*Adapter.kt")]
    jars = os.pathsep.join(map(str, wheels.glob("run_kotlin_kernel/jars/kotlinx-serialization-*.jar")))
    plugin = conda / "libexec/kotlin/lib/kotlinx-serialization-compiler-plugin.jar"
    program = Path(__file__).with_name("RoundTrip.kt")
    tool("kotlinc", f"-Xplugin={plugin}", "-cp", jars, "-d", "classes", program, *sources)
    said = tool("kotlin", "-cp", f"classes{os.pathsep}{jars}", "RoundTripKt", "traffic.txt")
    assert said.splitlines() == [f"{len(recorder.seen)} read"]
