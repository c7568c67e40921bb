package dev.espalier;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the values of a member a {@link ValueFormat}, for reading and for building.
 *
 * <pre>
 * &#64;Format(of = Money.class, converter = MoneyText.class)
 * record Invoice(&#64;Format("yyyyMMdd") LocalDate issued, Money net, Money gross) {}
 * </pre>
 *
 * <p>The nearest one counts: that of the member, then one {@link #of} its type on the member's class, a class around
 * that or its package, and last that of the value's own class.
 */
@Documented
@Repeatable(Format.Several.class)
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PACKAGE, ElementType.TYPE, ElementType.FIELD, ElementType.METHOD})
public @interface Format {
    /** A pattern for numbers, dates or times, as {@link ValueFormat#of(String)} takes it. */
    String value() default "";

    /** In place of a pattern: a converter, which needs a constructor without parameters. */
    @SuppressWarnings("rawtypes") // A class literal has no type arguments.
    Class<? extends ValueFormat.Converter> converter() default ValueFormat.Converter.class;

    /** On a class or a package: the type of the members that it is for. */
    Class<?> of() default void.class;

    /** Holds the formats of a class or a package that has more than one. */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.PACKAGE, ElementType.TYPE})
    @interface Several {
        /** The formats. */
        Format[] value();
    }
}
