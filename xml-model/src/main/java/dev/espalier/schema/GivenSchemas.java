package dev.espalier.schema;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.internal.grammar.Grammar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import javax.xml.namespace.QName;

/** The schemas that settings name. XSDs make one together, since they may extend each other; the rest stand alone. */
final class GivenSchemas {
    private final List<SchemaFiles> schemas = new ArrayList<>();
    private final Map<SchemaFiles, Predicate<QName>> roots = new HashMap<>();

    /** Those that were parsed to learn their roots, until a builder takes them over. */
    private final Map<SchemaFiles, Grammar> parsed = new HashMap<>();

    private final ReadLimits limits;

    GivenSchemas(Settings settings) {
        limits = settings.applyTo(ReadLimits.DEFAULT);
        List<String> xsds = new ArrayList<>();
        for (String name : settings.all(Setting.SCHEMA)) {
            SchemaFiles file = SchemaFiles.named(List.of(name));
            if (file.format() == SchemaFiles.Format.XSD && !name.contains("!")) {
                xsds.add(name);
            } else {
                schemas.add(file);
            }
        }
        if (!xsds.isEmpty()) {
            schemas.add(SchemaFiles.named(xsds));
        }
        for (String catalog : settings.all(Setting.CATALOG)) {
            schemas.replaceAll(files -> files.withCatalog(Path.of(catalog)));
        }
    }

    List<SchemaFiles> all() {
        return schemas;
    }

    /** Returns whether there is one schema, and it is plain which root it is for. */
    boolean haveOneRoot() {
        return schemas.size() == 1
                && (schemas.get(0).format() == SchemaFiles.Format.SAVED
                        || grammarOf(schemas.get(0)).roots().size() == 1);
    }

    /** @throws SchemaException if two schemas declare the root */
    Optional<SchemaFiles> declaring(QName root) {
        List<SchemaFiles> declaring = schemas.stream()
                .filter(files -> possibleRoots(files).test(root))
                .toList();
        if (declaring.size() > 1) {
            throw new SchemaException(declaring.get(0) + " and " + declaring.get(1) + " are both schemas for " + root
                    + ", and only XSDs can be given together for one kind of document. Leave one out.");
        }
        return declaring.stream().findFirst();
    }

    /** Returns the test of whether a document of a schema can start with an element. */
    Predicate<QName> possibleRoots(SchemaFiles files) {
        return roots.computeIfAbsent(
                files,
                unread -> unread.format() == SchemaFiles.Format.SAVED
                        ? HierarchicalSchema.load(unread.source()).root()::equals
                        : grammarOf(unread)::declares);
    }

    private Grammar grammarOf(SchemaFiles files) {
        return parsed.computeIfAbsent(files, unread -> unread.grammar(limits));
    }

    /** Starts a schema, without parsing its files a second time. */
    SchemaBuilder builderOf(SchemaFiles files) {
        Grammar grammar = parsed.remove(files);
        return grammar == null
                ? HierarchicalSchema.fromFile(files)
                : new SchemaBuilder(request -> GrammarOrigin.of(grammar, request));
    }
}
