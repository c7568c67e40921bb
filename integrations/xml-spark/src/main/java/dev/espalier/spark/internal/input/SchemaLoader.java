package dev.espalier.spark.internal.input;

import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.Layout;
import dev.espalier.schema.Naming;
import dev.espalier.schema.SampleSummary;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaFiles;
import dev.espalier.spark.internal.files.HadoopFiles;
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
    HierarchicalSchema fromFile(String name, List<Source> documents) {
        Path file = hadoop.qualify(name);
        if (hadoop.find(file).isEmpty()) {
            throw new SchemaException("There is no schema file " + file + ". Check the spelling and the file system.");
        }
        return build(HierarchicalSchema.fromFile(filesOf(file)).rootOf(documents));
    }

    private SchemaFiles filesOf(Path main) {
        Path top = new Path(main, "/");
        SchemaFiles files = SchemaFiles.inStore(
                path -> hadoop.find(new Path(top, new Path(null, null, "/" + path))),
                main.toUri().getPath());
        return options.text("catalog")
                .map(catalog -> files.withCatalogEntry(
                        hadoop.qualify(catalog).toUri().getPath().substring(1)))
                .orElse(files);
    }

    HierarchicalSchema fromSamples(SampleSummary summary) {
        SchemaBuilder builder = HierarchicalSchema.fromSamples(summary);
        return build(options.policy("badFiles") == OnProblem.FAIL ? builder : builder.skipBadSamples());
    }

    HierarchicalSchema build(SchemaBuilder builder) {
        options.text("root").ifPresent(builder::root);
        options.choice("layout", Layout.values()).ifPresent(builder::layout);
        options.choice("naming", Naming.values()).ifPresent(builder::naming);
        if (options.flag("allText")) {
            builder.allText();
        }
        HierarchicalSchema schema = builder.limits(options.schemaLimits(builder.limits()))
                .readLimits(options.readLimits())
                .build();
        schema.warnings().forEach(warning -> LOG.log(System.Logger.Level.WARNING, warning));
        return schema;
    }
}
