package dev.lineage.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lineage.neo4j.query.Lookup;
import dev.lineage.neo4j.query.Lookups;
import dev.lineage.neo4j.store.DatabaseException;
import dev.lineage.neo4j.store.Table;
import dev.lineage.server.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks a running {@code serve} through Neo4j's Query API, which starts sooner than the driver. */
final class ServedLookups implements Lookups {
  private record Data(List<String> fields, List<List<@Nullable Object>> values) {}

  private record Fault(String message) {}

  private record Reply(@Nullable Data data, @Nullable List<Fault> errors) {}

  private static final int CONNECT_MILLISECONDS = 8_000;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private final String address;
  private final String authorization;

  ServedLookups(String address, String password) {
    this.address = address;
    byte[] login = (Endpoint.USERNAME + ":" + password).getBytes(UTF_8);
    authorization = "Basic " + Base64.getEncoder().encodeToString(login);
  }

  /** Writes a request and reads a reply, with no server. */
  static void rehearse() {
    Map<String, ?> data = Map.of("fields", List.of("a"), "values", List.of(List.of(1, true)));
    try {
      JSON.readValue(JSON.writeValueAsBytes(Map.of("data", data)), Reply.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Table run(Lookup lookup, Map<String, ?> parameters) {
    Reply reply;
    try {
      reply =
          post(
              Map.of("statement", lookup.cypher(), "parameters", parameters, "accessMode", "READ"));
    } catch (IOException e) {
      throw new DatabaseException("cannot reach `lineage serve` at " + address + ": " + e, e);
    }
    // A fault may follow some rows.
    if (reply.errors() != null || reply.data() == null) {
      List<Fault> faults = reply.errors() == null ? List.of() : reply.errors();
      throw new DatabaseException(
          "`lineage serve` at %s did not answer: %s"
              .formatted(address, String.join(" ", faults.stream().map(Fault::message).toList())));
    }
    return new Table(reply.data().fields(), reply.data().values());
  }

  private Reply post(Object body) throws IOException {
    URI uri = URI.create(address + "/db/" + Endpoint.DATABASE + "/query/v2");
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
    connection.setConnectTimeout(CONNECT_MILLISECONDS);
    connection.setInstanceFollowRedirects(false);
    connection.setDoOutput(true);
    connection.setRequestProperty("Authorization", authorization);
    connection.setRequestProperty("Content-Type", "application/json");
    connection.setRequestProperty("Accept", "application/json");
    try (OutputStream out = connection.getOutputStream()) {
      JSON.writeValue(out, body);
    }
    boolean refused = connection.getResponseCode() >= HttpURLConnection.HTTP_BAD_REQUEST;
    try (InputStream in = refused ? connection.getErrorStream() : connection.getInputStream()) {
      return in == null
          ? new Reply(null, List.of(new Fault(connection.getResponseMessage())))
          : JSON.readValue(in, Reply.class);
    }
  }
}
