package dev.espalier;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that the members of a class, and of the classes declared in it, take all that their element holds. Anything else
 * is unknown content, which by default is an error, where other classes skip it. Generated records have this.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Strict {
    /** Whether the members are a selection, so that only what the schema does not declare either is unknown. */
    boolean skipsDeclared() default false;
}
