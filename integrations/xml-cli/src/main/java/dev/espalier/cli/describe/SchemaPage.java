package dev.espalier.cli.describe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A schema as one HTML page that needs no network: its JSON description, and a script that draws it. */
public final class SchemaPage {
    /** They become one script, so each sees what those before it declare. */
    private static final List<String> SCRIPTS =
            List.of("model.js", "dom.js", "search.js", "query.js", "tree.js", "diagram.js", "page.js");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([a-z-]+)}}");

    private SchemaPage() {}

    public static String of(HierarchicalSchema schema, @Nullable ColumnUsage usage) {
        String style = resource("page.css");
        String script = SCRIPTS.stream().map(SchemaPage::resource).collect(Collectors.joining("\n"));
        Map<String, String> parts = Map.of(
                "style", style,
                "style-hash", hash(style),
                "script", script,
                "script-hash", hash(script),
                // Without a "<", no text can end the element that holds it.
                "schema", SchemaJson.of(schema, usage).replace("<", "\\u003c"));
        return PLACEHOLDER
                .matcher(resource("page.html"))
                .replaceAll(name -> Matcher.quoteReplacement(requireNonNull(parts.get(name.group(1)))));
    }

    /** Browsers hash text with line feeds only, however it was checked out. */
    private static String resource(String name) {
        try (InputStream in = requireNonNull(SchemaPage.class.getResourceAsStream("explorer/" + name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw EspalierException.io("read", name, e);
        }
    }

    /** The page's security policy lets only the script and the style with these hashes run. */
    private static String hash(String text) {
        try {
            return "sha256-"
                    + Base64.getEncoder()
                            .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
