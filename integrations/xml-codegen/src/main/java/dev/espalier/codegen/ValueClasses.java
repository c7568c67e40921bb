package dev.espalier.codegen;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.espalier.Code;
import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.schema.Outline;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;

/** Chooses for each value a class that loses nothing of it, and writes the enums among those. */
final class ValueClasses {
    /** The initializer of a longer enum may pass the JVM's limit on a method. */
    private static final int MOST_CONSTANTS = 2_000;

    private final String packageName;
    private final JavaNames classNames;
    private final Map<List<?>, ClassName> known = new HashMap<>();
    private final List<TypeSpec> enums = new ArrayList<>();

    ValueClasses(String packageName, JavaNames classNames) {
        this.packageName = packageName;
        this.classNames = classNames;
    }

    List<TypeSpec> enums() {
        return enums;
    }

    static boolean isXml(Outline.Value value) {
        return value.type().form() == DataType.Form.MARKUP;
    }

    /** Returns whether its type was only inferred, which lets an element be empty. */
    static boolean mayBeBlank(Outline.Value value) {
        return value.type().form() == DataType.Form.EXACT;
    }

    /** Returns the class of a value, given the names of its member and of that one's record. */
    TypeName of(Outline.Value value, String member, String owner) {
        DataType type = value.type();
        if (type.form() == DataType.Form.QNAME) {
            return ClassName.get(QName.class);
        }
        if (isEnum(value)) {
            String wanted = JavaNames.ofClass(value.typeName().isEmpty() ? member : value.typeName());
            return known.computeIfAbsent(
                    List.of(wanted, List.copyOf(value.codes().keySet())),
                    unused -> addEnum(classNames.claim(wanted, owner + wanted), value.codes()));
        }
        // Under a pattern, 0042 may be valid where 42 is not. A date has few spellings, and keeps its offset.
        boolean keepsSpelling = value.hasPattern() && !type.valueType().isTemporal();
        // Samples do not promise that a number with an exponent has no more digits than a double.
        boolean keepsDigits = mayBeBlank(value) && type.valueType() == ValueType.DOUBLE;
        return TypeName.get(keepsSpelling ? String.class : keepsDigits ? BigDecimal.class : plain(type.valueType()));
    }

    private static boolean isEnum(Outline.Value value) {
        return value.type().valueType() == ValueType.STRING
                && !value.codes().isEmpty()
                && value.codes().size() <= MOST_CONSTANTS
                && value.codes().keySet().stream()
                        .allMatch(code -> !code.isEmpty() && code.equals(DataType.WhiteSpace.COLLAPSE.normalize(code)));
    }

    private static Class<?> plain(ValueType type) {
        return switch (type) {
            case STRING -> String.class;
            case BOOLEAN -> Boolean.class;
            case INT -> Integer.class;
            case LONG -> Long.class;
            case BIG_INTEGER -> BigInteger.class;
            case DECIMAL -> BigDecimal.class;
            case FLOAT -> Float.class;
            case DOUBLE -> Double.class;
            case BINARY -> byte[].class;
            // Each of these may or may not have an offset.
            case DATE, TIME, TIMESTAMP -> Temporal.class;
        };
    }

    private ClassName addEnum(String name, Map<String, String> codes) {
        TypeSpec.Builder type = TypeSpec.enumBuilder(name).addModifiers(PUBLIC);
        JavaNames constants = new JavaNames(List.of());
        codes.forEach((code, description) -> {
            String constant = constants.claim(JavaNames.ofConstant(code));
            TypeSpec.Builder body = TypeSpec.anonymousClassBuilder("").addJavadoc(Javadoc.of(description));
            if (!constant.equals(code)) {
                body.addAnnotation(AnnotationSpec.builder(Code.class)
                        .addMember("value", "$S", code)
                        .build());
            }
            type.addEnumConstant(constant, body.build());
        });
        enums.add(type.build());
        return ClassName.get(packageName, name);
    }
}
