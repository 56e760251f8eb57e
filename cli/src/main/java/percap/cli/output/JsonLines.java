package percap.cli.output;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** Writes each row as a JSON object on a line of its own. */
final class JsonLines implements Consumer<Row> {
  private final JsonFactory factory =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
  private final PrintWriter out;

  JsonLines(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void accept(Row row) {
    try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), out)) {
      write(json, row);
    }
    out.println();
  }

  private static void write(JsonGenerator json, @Nullable Object value) {
    switch (value) {
      case null -> json.writeNull();
      case Double number when !Double.isFinite(number) -> json.writeNull();
      case Double number -> json.writeNumber(number);
      case Number whole -> json.writeNumber(whole.longValue());
      case Boolean flag -> json.writeBoolean(flag);
      case Row.Span span when Double.isNaN(span.low()) -> json.writeNull();
      case Row.Span span -> write(json, List.of(span.low(), span.high()));
      case Iterable<?> items -> {
        json.writeStartArray();
        items.forEach(item -> write(json, item));
        json.writeEndArray();
      }
      case Row row -> {
        json.writeStartObject();
        row.values.forEach((key, item) -> write(json.writeName(key), item));
        json.writeEndObject();
      }
      default -> json.writeString(value.toString());
    }
  }
}
