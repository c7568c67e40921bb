/** AssertJ assertions for schemas, rows and documents; start at {@link dev.espalier.assertj.EspalierAssertions}. */
@NullMarked
package dev.espalier.assertj;

import org.jspecify.annotations.NullMarked;
