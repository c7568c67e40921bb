package dev.espalier;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives an enum constant the text that stands for it in documents, where that is not its name.
 *
 * <pre>
 * enum Side { &#64;Code("CRDT") CREDIT, &#64;Code("DBIT") DEBIT }
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Code {
    /** The text. */
    String value();
}
