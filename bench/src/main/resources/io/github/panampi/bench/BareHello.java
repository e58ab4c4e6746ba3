import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/** The least that any binding on this API must do: one handle, an init and a finalize. */
public class BareHello {
    public static void main(String[] args) throws Throwable {
        MethodHandle call = Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG));
        SymbolLookup library = SymbolLookup.libraryLookup(System.getProperty("panampi.library"), Arena.global());
        int code = (int) call.invokeExact(library.findOrThrow("MPI_Init"), 0L, 0L);
        System.out.println("Hello from a rank whose init returned " + code);
        code = (int) call.invokeExact(library.findOrThrow("MPI_Finalize"), 0L, 0L);
    }
}
