package javafx.util;

import java.util.AbstractMap;

/** LeetCode offers this class of JavaFX, which is no longer part of the JDK. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }
}
