package dev.espalier.spark.internal.input;

import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.spark.internal.files.HadoopFiles;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Something that cannot be serialized, such as a compiled schema, and that each executor makes once from a recipe. The
 * recipe is broadcast as bytes, so it is sent once to each executor and works under any {@code spark.serializer}.
 */
public final class Shipped<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Makes a value on an executor. */
    @FunctionalInterface
    public interface Recipe<T> extends Serializable {
        T make();
    }

    private static final class Parcel<T> implements Serializable {
        private static final long serialVersionUID = 1L;

        private final byte[] recipe;
        private transient @Nullable T value;

        Parcel(byte[] recipe) {
            this.recipe = recipe;
        }

        synchronized T open() {
            if (value == null) {
                value = Utils.<Recipe<T>>deserialize(recipe, Shipped.class.getClassLoader())
                        .make();
            }
            return value;
        }
    }

    private final Broadcast<Parcel<T>> parcel;

    public Shipped(SparkSession spark, Recipe<T> recipe) {
        this.parcel = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .broadcast(new Parcel<>(Utils.serialize(recipe)));
    }

    /** Ships the settings of the file systems. */
    public static Shipped<HadoopFiles> of(SparkSession spark, HadoopFiles hadoop) {
        SerializableConfiguration settings = new SerializableConfiguration(hadoop.configuration());
        return new Shipped<>(spark, () -> new HadoopFiles(settings.value()));
    }

    /** Returns a recipe that needs none of the files that a schema was made from. */
    public static Recipe<HierarchicalSchema> recipeOf(HierarchicalSchema schema) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        schema.save(out);
        byte[] saved = out.toByteArray();
        return () -> HierarchicalSchema.load(Source.of(saved));
    }

    public T get() {
        return parcel.value().open();
    }
}
