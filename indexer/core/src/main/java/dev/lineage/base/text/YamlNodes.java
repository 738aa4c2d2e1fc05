package dev.lineage.base.text;

import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** SnakeYAML without its facade, whose logger opens every jar in search of a provider. */
public final class YamlNodes {
  private YamlNodes() {}

  public static List<Node> documents(String text, LoaderOptions options) {
    Composer composer =
        new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options);
    List<Node> documents = new ArrayList<>();
    while (composer.checkNode()) {
      documents.add(composer.getNode());
    }
    return documents;
  }
}
