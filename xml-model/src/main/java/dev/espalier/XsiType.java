package dev.espalier;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says which {@code xsi:type} a class of a sealed interface stands for.
 *
 * <pre>
 * sealed interface Address {}
 * &#64;XsiType("USAddress") record Domestic(String zip) implements Address {}
 * &#64;XsiType("UKAddress") record British(String postcode) implements Address {}
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface XsiType {
    /** The name of the type, with a prefix if namespaces must be told apart. It is empty for the declared type. */
    String value();
}
