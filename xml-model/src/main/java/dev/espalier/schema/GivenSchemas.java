package dev.espalier.schema;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Settings;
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
                        || schemas.get(0).contents(limits).roots().size() == 1);
    }

    /** @throws SchemaException if two schemas declare the root */
    Optional<SchemaFiles> declaring(QName root) {
        List<SchemaFiles> declaring = schemas.stream()
                .filter(files -> roots.computeIfAbsent(files, unread -> unread.possibleRoots(limits))
                        .test(root))
                .toList();
        if (declaring.size() > 1) {
            throw new SchemaException(declaring.get(0) + " and " + declaring.get(1) + " are both schemas for " + root
                    + ", and only XSDs can be given together for one kind of document. Leave one out.");
        }
        return declaring.stream().findFirst();
    }
}
