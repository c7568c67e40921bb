package dev.espalier.spark.internal.input;

import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SampleSummary;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaFiles;
import dev.espalier.spark.internal.files.HadoopFiles;
import dev.espalier.spark.internal.files.Listing;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Makes the schema that the options ask for, on the driver. */
final class SchemaLoader {
    private static final System.Logger LOG = System.getLogger(SchemaLoader.class.getName());

    private final Options options;
    private final HadoopFiles hadoop;

    SchemaLoader(Options options, HadoopFiles hadoop) {
        this.options = options;
        this.hadoop = hadoop;
    }

    /** Reads an XSD, a DTD or a saved schema. The documents tell the root, unless an option does. */
    HierarchicalSchema fromFiles(List<String> names, List<Source> documents) {
        List<Path> paths = names.stream().map(hadoop::qualify).toList();
        for (Path file : paths) {
            if (hadoop.find(file).isEmpty()) {
                throw new SchemaException(
                        "There is no schema file " + file + ". Check the spelling and the file system.");
            }
        }
        SchemaFiles files = paths.size() == 1
                ? inStore(paths.get(0))
                : SchemaFiles.of(paths.stream().map(SchemaLoader::local).toList());
        for (String name : options.settings().all(Setting.CATALOG)) {
            Path catalog = hadoop.qualify(name);
            files = paths.size() == 1
                    ? files.withCatalogEntry(catalog.toUri().getPath().substring(1))
                    : files.withCatalog(local(catalog));
        }
        return build(HierarchicalSchema.fromFile(files).documents(documents));
    }

    private SchemaFiles inStore(Path main) {
        Path top = new Path(main, "/");
        return SchemaFiles.inStore(
                path -> hadoop.find(new Path(top, new Path(null, null, "/" + path))),
                main.toUri().getPath());
    }

    private static java.nio.file.Path local(Path file) {
        if (!"file".equals(file.toUri().getScheme())) {
            throw new SchemaException("Several XSDs must be on the driver's own disk, and " + file
                    + " is not. Copy them there, or give one XSD that imports the others.");
        }
        return java.nio.file.Path.of(file.toUri());
    }

    HierarchicalSchema fromSamples(SampleSummary summary) {
        return build(HierarchicalSchema.fromSamples(summary));
    }

    HierarchicalSchema build(SchemaBuilder builder) {
        List<String> usedBy = options.settings().all(Setting.KEEP_USED_BY);
        Settings settings = options.settings();
        HierarchicalSchema schema = Advice.inSparksWords(() -> usedBy.isEmpty()
                ? builder.settings(settings).build()
                : Listing.of(usedBy, hadoop, settings)
                        .withSources(samples ->
                                builder.keepUsedBy(samples).settings(settings).build()));
        schema.warnings().forEach(warning -> LOG.log(System.Logger.Level.WARNING, warning));
        return schema;
    }
}
