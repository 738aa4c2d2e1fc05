package dev.lineage.embedded;

import static java.util.Map.entry;

import dev.lineage.server.Addresses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The settings that keep the server quiet, private and quick. */
final class ServerSettings {
  private ServerSettings() {}

  /** Tuning, which the user's {@code neo4j.conf} may override. */
  static Map<String, String> defaults() {
    // The default takes half of the machine, and its bookkeeping is paid for at every start.
    long pageCache = Runtime.getRuntime().maxMemory() / 2;
    return Map.ofEntries(
        entry("server.memory.pagecache.size", Long.toString(pageCache)),
        entry("db.tx_log.preallocate", "false"),
        entry("db.tx_log.rotation.retention_policy", "keep_none"),
        entry("internal.dbms.dump_diagnostics", "false"),
        // Otherwise a saved query is planned anew for a name of another length.
        entry("internal.cypher.use_parameter_size", "false"),
        // Otherwise a statement that runs often is planned again, for a compiler that Community
        // lacks.
        entry("internal.cypher.expression_engine", "INTERPRETED"),
        entry("internal.dbms.bolt.netty_server_shutdown_quiet_period", "0"),
        entry("dbms.usage_report.enabled", "false"),
        entry("client.allow_telemetry", "false"),
        entry("server.bolt.telemetry.enabled", "false"),
        entry("dbms.security.allow_csv_import_from_file_urls", "false"));
  }

  /** What Lineage relies on to reach the server. With no addresses there is no web server. */
  static Map<String, String> fixed(@Nullable Addresses addresses) {
    Map<String, String> settings = new HashMap<>();
    settings.put("dbms.security.auth_enabled", "true");
    settings.put("server.default_listen_address", Addresses.LOOPBACK);
    settings.put("server.bolt.enabled", "true");
    settings.put("server.http.enabled", Boolean.toString(addresses != null));
    if (addresses == null) {
      settings.put("server.bolt.listen_address", Addresses.LOOPBACK + ":0");
      return settings;
    }
    String host = addresses.listenHost();
    settings.put("server.bolt.listen_address", host + ":" + addresses.boltPort());
    settings.put("server.bolt.advertised_address", ":" + addresses.boltPort());
    settings.put("server.http.listen_address", host + ":" + addresses.httpPort());
    settings.put("server.http.advertised_address", ":" + addresses.httpPort());
    settings.putAll(browser(addresses));
    return settings;
  }

  private static Map<String, String> browser(Addresses addresses) {
    String files = addresses.httpUri() + BrowserFiles.MOUNT + "/";
    return Map.of(
        "server.unmanaged_extension_classes",
        // Also at the root, which is how ExplorerFilter comes to see requests for it.
        "%1$s=%2$s,%1$s=/".formatted(BrowserFiles.class.getPackageName(), BrowserFiles.MOUNT),
        "dbms.security.http_auth_allowlist",
        "/,/browser.*," + BrowserFiles.MOUNT + "/.*",
        "browser.post_connect_cmd",
        String.join(
            "; ",
            // Otherwise a picture gains edges that are no part of the answer.
            "config autoComplete: false",
            "style " + files + BrowserFiles.STYLE,
            "guide " + files + BrowserFiles.GUIDE),
        "browser.remote_content_hostname_whitelist",
        addresses.reachableHost(),
        "dbms.security.http_static_content_security_policy_header",
        contentPolicy(addresses));
  }

  /** Browser calls its makers' hosts whatever the settings say, unless the page forbids it. */
  private static String contentPolicy(Addresses addresses) {
    // Beyond loopback, people reach this machine by names that it does not know.
    List<String> hosts =
        addresses.host().isLoopbackAddress()
            ? List.of(addresses.reachableHost(), "localhost")
            : List.of("*");
    String sockets =
        hosts.stream()
            .map(host -> "ws://" + host + ":" + addresses.boltPort())
            .collect(Collectors.joining(" "));
    return "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
        + " font-src 'self' data:; frame-ancestors 'none'; form-action 'self';"
        + " connect-src 'self' %s %s".formatted(addresses.httpUri(), sockets);
  }
}
