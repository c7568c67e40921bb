package dev.espalier.maven;

import dev.espalier.EspalierException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Sources;
import dev.espalier.codegen.RecordGenerator;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Generates records from a schema, and adds them to the project's sources. */
@Mojo(name = "records", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven fills the fields.
public final class RecordsMojo extends AbstractMojo {
    /** An XSD, a DTD or a saved schema. Without one, the schema is inferred from the samples. */
    @Parameter
    private @Nullable File schema;

    /** Documents, as files, folders or patterns. Beside a schema, only what they use is generated. */
    @Parameter
    private List<String> samples = List.of();

    /** The package of the records. Each schema needs its own. */
    @Parameter(required = true)
    private String packageName;

    /** Settings that shape the schema, such as root, select and exclude. */
    @Parameter
    private Map<String, String> settings = Map.of();

    /** Also saves the shaped schema in this file, for the program to load. */
    @Parameter
    private @Nullable File savedSchema;

    /** The source root for the records. */
    @Parameter(defaultValue = "${project.build.directory}/generated-sources/espalier")
    private File outputDirectory;

    @Parameter(defaultValue = "${project}", readonly = true)
    private MavenProject project;

    /** Made by Maven. */
    public RecordsMojo() {}

    @Override
    public void execute() throws MojoFailureException {
        if (schema == null && samples.isEmpty()) {
            throw new MojoFailureException("Give a <schema>, <samples> or both.");
        }
        try {
            HierarchicalSchema shaped = shape(Settings.of(settings));
            shaped.warnings().forEach(getLog()::warn);
            RecordGenerator records = RecordGenerator.of(shaped, packageName);
            int count = records.writeTo(outputDirectory.toPath()).size();
            if (savedSchema != null) {
                savedSchema.getParentFile().mkdirs();
                shaped.save(savedSchema.toPath());
            }
            getLog().info("Generated " + records.rootClass() + " and " + (count - 1) + " more classes");
        } catch (EspalierException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
        project.addCompileSourceRoot(outputDirectory.getPath());
    }

    private HierarchicalSchema shape(Settings given) {
        if (!given.all(Setting.SCHEMA).isEmpty()
                || !given.all(Setting.KEEP_USED_BY).isEmpty()) {
            throw new EspalierException("Name files in <schema> and <samples>, not in <settings>.");
        }
        try (Sources documents =
                Sources.find(samples.stream().map(this::inProject).toList())) {
            if (schema == null) {
                return HierarchicalSchema.fromSamples(documents.list())
                        .settings(given)
                        .build();
            }
            SchemaFiles files = SchemaFiles.of(schema.toPath());
            for (String catalog : given.all(Setting.CATALOG)) {
                files = files.withCatalog(Path.of(inProject(catalog)));
            }
            SchemaBuilder builder =
                    HierarchicalSchema.fromFile(files).rootOf(documents.list()).settings(given);
            return (samples.isEmpty() ? builder : builder.keepUsedBy(documents.list())).build();
        }
    }

    /** A pattern is no valid path on every system, so it is joined as text. */
    private String inProject(String name) {
        return new File(name).isAbsolute() ? name : new File(project.getBasedir(), name).getPath();
    }
}
