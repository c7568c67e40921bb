package dev.espalier;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says where in a document a record, a component or a bean's property is. Reading and building both follow it.
 *
 * <pre>
 * &#64;At("/Invoice/InvoiceLine")
 * record Line(
 *         &#64;At("Item/Name") String item,
 *         &#64;At("Note") List&lt;String&gt; notes,
 *         &#64;At("../AccountingSupplierParty/Party/PartyName[1]/Name") String supplier) {}
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD})
public @interface At {
    /** The path, as a view takes it: on a class that of its elements, and on a member that from the class's element. */
    String value();

    /** On a member that is no list: takes the first of several matches, which are otherwise an error. */
    boolean first() default false;

    /** On a text member: joins all matches with this separator, unless it is empty. */
    String joined() default "";

    /**
     * On a text member: it holds XML. That is the content of a named element, or for the path {@code *} each whole
     * element that only a wildcard takes. For {@code @*} it is an empty element that carries such attributes.
     */
    boolean xml() default false;

    /**
     * On a text member of a {@link Strict} class, with the path {@code .}: it keeps what the other members cannot tell,
     * such as {@code xsi:schemaLocation} and an unusual order of children. It is null if there is nothing of the kind.
     */
    boolean shape() default false;

    /** On the outermost class: binds prefixes for all paths, each as {@code prefix=namespace}. */
    String[] namespaces() default {};
}
