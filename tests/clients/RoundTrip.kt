// Each line of the file is a schema's name and some JSON. Prints what its model refuses or changes.

import java.io.File
import java.time.OffsetDateTime
import kotlinx.serialization.json.*
import kotlinx.serialization.serializer
import org.openapitools.client.infrastructure.Serializer

/** The paths at which `after` does not say what `before` did. */
fun lost(before: JsonElement, after: JsonElement?, path: String): List<String> = when {
    before is JsonNull && after == null -> listOf()
    before is JsonObject && after is JsonObject -> before.flatMap { lost(it.value, after[it.key], "$path.${it.key}") }
    before is JsonArray && after is JsonArray -> before.flatMapIndexed { at, it -> lost(it, after.getOrNull(at), "$path[]") }
    before is JsonPrimitive && after is JsonPrimitive && meaning(before) == meaning(after) -> listOf()
    else -> listOf(path)
}

fun meaning(value: JsonPrimitive): Any =
    if (value.isString) runCatching { OffsetDateTime.parse(value.content) }.getOrDefault(value.content)
    else value.doubleOrNull ?: value.content

fun main(arguments: Array<String>) {
    Serializer.kotlinxSerializationJsonConfiguration = { explicitNulls = false }
    val json = Serializer.kotlinxSerializationJson
    val lines = File(arguments[0]).readLines()
    val faults = lines.flatMap { line ->
        val (name, text) = line.split(" ", limit = 2)
        try {
            val model = json.serializersModule.serializer(Class.forName("org.openapitools.client.models.$name"))
            val again = json.encodeToJsonElement(model, json.decodeFromString(model, text))
            // The members that some codes add to a problem are in no schema.
            if (name == "Problem") listOf() else lost(json.parseToJsonElement(text), again, name)
        } catch (error: Exception) {
            listOf("$name: ${error.toString().lines().first()}")
        }
    }
    faults.distinct().forEach(::println)
    println("${lines.size} read")
}
