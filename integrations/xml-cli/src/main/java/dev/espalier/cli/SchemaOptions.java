package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.ValueType;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.Layout;
import dev.espalier.schema.Naming;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that makes a schema, and the making of it. */
final class SchemaOptions {
    private static final Pattern XSD_NAME = Pattern.compile("(?i)\\.(xsd|wsdl)$");
    private static final Pattern DTD_NAME = Pattern.compile("(?i)\\.dtd$");
    private static final Pattern IN_ZIP = Pattern.compile("(?i)(.+\\.(?:zip|jar))!/?(.+)");
    private static final Pattern XSD_CONTENT = Pattern.compile(
            "<([\\w.-]+:)?schema\\s[^>]*" + Pattern.quote(XMLConstants.W3C_XML_SCHEMA_NS_URI) + "[\"']");
    private static final Pattern SAVED_CONTENT = Pattern.compile("\\A.{0,3}\\s*\\{\\s*\"format\"\\s*:\\s*\"espalier");
    private static final int HEAD_BYTES = 1 << 14;

    @Option(names = "--root", paramLabel = "NAME", description = "The root element, as name or {namespace}name.")
    private @Nullable String root;

    @Option(
            names = "--catalog",
            paramLabel = "FILE",
            description = "An XML catalog that resolves the schema's remote locations.")
    private List<Path> catalogs = new ArrayList<>();

    @Option(
            names = "--layout",
            paramLabel = "LAYOUT",
            converter = LayoutName.class,
            description = "compact (the default), per-path or per-element.")
    private @Nullable Layout layout;

    @Option(
            names = "--naming",
            paramLabel = "STYLE",
            converter = NamingName.class,
            description = "snake-case (the default) or oracle.")
    private @Nullable Naming naming;

    @Option(names = "--select", paramLabel = "PATH", description = "Keep only these paths.")
    private List<String> selected = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "PATH", description = "Leave out a path.")
    private List<String> excluded = new ArrayList<>();

    @Option(names = "--keep-used-by", paramLabel = "INPUT", description = "Keep only what these documents use.")
    private List<String> usedBy = new ArrayList<>();

    @Option(names = "--rename", paramLabel = "PATH=NAME", description = "Name the group or column at a path.")
    private Map<String, String> renamed = new LinkedHashMap<>();

    @Option(names = "--type", paramLabel = "PATH=TYPE", description = "Override a type, such as /a/b=decimal.")
    private Map<String, ValueType> types = new LinkedHashMap<>();

    @Option(names = "--all-text", description = "Read every value as text.")
    private boolean allText;

    @Option(names = "--repeating", paramLabel = "PATH", description = "Declare that an element repeats.")
    private List<String> repeating = new ArrayList<>();

    @Option(
            names = "--max-elements",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most element declarations (9999).")
    private @Nullable Integer maxElements;

    @Option(
            names = "--max-fields",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most data columns (10000).")
    private @Nullable Integer maxFields;

    @Option(
            names = "--max-groups",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most groups (500).")
    private @Nullable Integer maxGroups;

    @Option(
            names = "--max-depth",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most levels in the schema (20).")
    private @Nullable Integer maxDepth;

    @Mixin
    private ReadLimitOptions readLimits = new ReadLimitOptions();

    ReadLimits readLimits() {
        return readLimits.limits();
    }

    /** Returns whether a file is a schema, by its name or its first bytes, rather than a sample. */
    static boolean isSchema(String file) {
        return isXsd(file) || DTD_NAME.matcher(file).find() || isSaved(file);
    }

    static boolean isSaved(String file) {
        return SAVED_CONTENT.matcher(head(file)).find();
    }

    /** Returns whether a schema file can be used without looking at the documents for their root. */
    boolean knowsRootOf(String file) {
        return root != null || isSaved(file);
    }

    static boolean isXsd(String file) {
        return XSD_NAME.matcher(file).find() || XSD_CONTENT.matcher(head(file)).find();
    }

    private static String head(String file) {
        if (!new File(file).isFile()) {
            return "";
        }
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            return new String(in.readNBytes(HEAD_BYTES), ISO_8859_1).replace("\0", "");
        } catch (IOException e) {
            throw EspalierException.io("read", file, e);
        }
    }

    /** Returns an XSD or a DTD, which may be in a zip as {@code schemas.zip!/main.xsd}, with the catalogs. */
    SchemaFiles files(String file) {
        Matcher inZip = IN_ZIP.matcher(file);
        SchemaFiles files = inZip.matches()
                ? SchemaFiles.inZip(Path.of(inZip.group(1)), inZip.group(2))
                : SchemaFiles.of(Path.of(file));
        for (Path catalog : catalogs) {
            files = files.withCatalog(catalog);
        }
        return files;
    }

    /** Returns the schema of an XSD, a DTD or a saved schema. The documents, if any, tell the root unless it is given. */
    HierarchicalSchema fromFile(String file, List<Source> documents, Terminal terminal) {
        if (isSaved(file)) {
            HierarchicalSchema saved = HierarchicalSchema.load(Path.of(file));
            return build(saved.toBuilder(), saved.limits(), terminal);
        }
        return build(builderOf(file).rootOf(documents), SchemaLimits.DEFAULT, terminal);
    }

    /** Starts from an XSD, a DTD, or a document with a DOCTYPE. */
    SchemaBuilder builderOf(String file) {
        return isXsd(file) ? HierarchicalSchema.fromXsd(files(file)) : HierarchicalSchema.fromDtd(files(file));
    }

    /** Builds a schema with these options, and tells the user its warnings. */
    HierarchicalSchema build(SchemaBuilder builder, SchemaLimits unlessGiven, Terminal terminal) {
        HierarchicalSchema schema = use(builder, unlessGiven, SchemaBuilder::build);
        schema.warnings().forEach(warning -> terminal.note("warning: " + warning));
        return schema;
    }

    /** Lends a builder with these options, while the files that they name are open. */
    <T> T use(SchemaBuilder builder, SchemaLimits unlessGiven, Function<SchemaBuilder, T> action) {
        try (Sources samples = Sources.find(usedBy)) {
            return action.apply(applyTo(builder, unlessGiven, samples));
        }
    }

    private SchemaBuilder applyTo(SchemaBuilder builder, SchemaLimits unlessGiven, Sources samples) {
        Optional.ofNullable(root).ifPresent(builder::root);
        Optional.ofNullable(layout).ifPresent(builder::layout);
        Optional.ofNullable(naming).ifPresent(builder::naming);
        selected.forEach(builder::select);
        excluded.forEach(builder::exclude);
        repeating.forEach(builder::repeating);
        renamed.forEach(builder::rename);
        types.forEach(builder::type);
        if (allText) {
            builder.allText();
        }
        if (!usedBy.isEmpty()) {
            builder.keepUsedBy(samples.list());
        }
        return builder.readLimits(readLimits())
                .limits(unlessGiven
                        .withMaxElements(Objects.requireNonNullElse(maxElements, unlessGiven.maxElements()))
                        .withMaxFields(Objects.requireNonNullElse(maxFields, unlessGiven.maxFields()))
                        .withMaxGroups(Objects.requireNonNullElse(maxGroups, unlessGiven.maxGroups()))
                        .withMaxDepth(Objects.requireNonNullElse(maxDepth, unlessGiven.maxDepth())));
    }

    static final class LayoutName extends Hyphenated<Layout> {
        LayoutName() {
            super(Layout.class);
        }
    }

    static final class NamingName extends Hyphenated<Naming> {
        NamingName() {
            super(Naming.class);
        }
    }
}
