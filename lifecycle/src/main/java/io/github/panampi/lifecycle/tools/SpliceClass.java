package io.github.panampi.lifecycle.tools;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_MethodHandles;
import static java.lang.constant.ConstantDescs.CD_MethodHandles_Lookup;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import io.github.panampi.lifecycle.os.SharedDowncall;
import io.github.panampi.lifecycle.tools.LibraryFamily.Likeness;
import io.github.panampi.tool.CallObserver;
import io.github.panampi.tool.NativeFunction;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes the two ends of a {@link ToolSplice} as one hidden class. Combining method handles would do the same, but the JVM
 * makes and compiles a class for each step of that, which costs a short job more than all its calls do.
 *
 * {@snippet :
 * static int enter(int a, long b) {
 *     CallFrame frame = FRAME.begin();
 *     frame.values[0] = a;
 *     frame.values[1] = b;
 *     frame.run();
 *     return (int) frame.values[2];
 * }
 *
 * public void call(MethodHandle function, CallFrame frame) {
 *     frame.values[2] = (int) function.invokeExact((int) frame.values[0], frame.values[1]);
 * }
 * }
 */
final class SpliceClass {
    private static final ClassDesc SELF = ClassDesc.of(SpliceClass.class.getPackageName(), "Splice");
    private static final ClassDesc SPLICE = of(ToolSplice.class);
    private static final ClassDesc EXIT = of(Exit.class);
    private static final ClassDesc LINKED = of(Exit.Linked.class);
    private static final ClassDesc INVOKER = of(Exit.Linked.Invoker.class);
    private static final ClassDesc SITE = of(WrappedFunction.class);
    private static final ClassDesc FRAME = of(CallFrame.class);
    private static final ClassDesc OBSERVER = of(CallObserver.class);
    private static final ClassDesc FUNCTION = of(NativeFunction.class);
    private static final ClassDesc REPEATS = of(Repeats.class);
    private static final ClassDesc KNOWN = of(Repeats.Known.class);
    private static final ClassDesc SEGMENT = of(MemorySegment.class);
    private static final ClassDesc VALUES = of(long[].class);

    private static final MethodTypeDesc SHARED_CALL = sharedCall();

    /** The local variables that have a frame, and its values. */
    private record Frame(int itself, int values) {
        static Frame in(int local, CodeBuilder code) {
            Frame frame = new Frame(local, code.allocateLocal(TypeKind.REFERENCE));
            code.aload(local).getfield(FRAME, "values", VALUES).astore(frame.values);
            return frame;
        }
    }

    /** The function's own type. */
    private final MethodTypeDesc type;

    private final MethodTypeDesc entryType;
    private final int arity;
    private final TypeKind result;
    private final boolean shared;

    /** That of the constant {@code TARGET}: the function's address if the exit is shared, and else its handle. */
    private final ClassDesc targetType;

    /** Whether the only tool is an observer, for which a call can go to the library before it goes into the frame. */
    private final boolean observed;

    /** The same holds for the calls that are in here. */
    private final @Nullable Repeats repeats;

    private SpliceClass(ToolSplice splice, MethodType entry) {
        entryType = entry.describeConstable().orElseThrow();
        type = splice.type.describeConstable().orElseThrow();
        arity = splice.arity;
        result = TypeKind.from(type.returnType());
        shared = splice.exit instanceof Exit.Shared;
        targetType = shared ? SEGMENT : CD_MethodHandle;
        observed = splice.site.observer != null && splice.site.decodesOnDemand;
        repeats = splice.site.repeats;
    }

    /** Returns the entry of a splice, and gives its exit an invoker if it needs one. */
    static MethodHandle define(ToolSplice splice, MethodType entry) {
        byte[] bytes = ClassFile.of().build(SELF, new SpliceClass(splice, entry)::write);
        try {
            MethodHandles.Lookup made = MethodHandles.lookup().defineHiddenClassWithClassData(bytes, splice, true);
            return made.findStatic(made.lookupClass(), "enter", entry);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(splice.site.function.name(), e);
        }
    }

    private static ClassDesc of(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    private static MethodTypeDesc sharedCall() {
        ClassDesc[] parameters = new ClassDesc[1 + SharedDowncall.ARGUMENTS + SharedDowncall.SEGMENTS];
        Arrays.fill(parameters, SEGMENT);
        Arrays.fill(parameters, 1, 1 + SharedDowncall.ARGUMENTS, CD_long);
        return MethodTypeDesc.of(CD_long, parameters);
    }

    private void write(ClassBuilder splice) {
        int constant = ACC_STATIC | ACC_FINAL;
        splice.withField("FRAME", FRAME, constant)
                .withMethodBody(CLASS_INIT_NAME, MTD_void, ACC_STATIC, this::initialize)
                .withMethodBody("enter", entryType, ACC_STATIC, this::enter);
        if (!shared) {
            splice.withInterfaceSymbols(INVOKER)
                    .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            0,
                            code -> code.aload(0)
                                    .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                    .return_())
                    .withMethodBody("call", MethodTypeDesc.of(CD_void, CD_MethodHandle, FRAME), ACC_PUBLIC, this::exit);
        }
        if (observed || repeats != null) {
            splice.withField("TARGET", targetType, constant);
        }
        if (observed) {
            splice.withField("OBSERVER", OBSERVER, constant).withField("FUNCTION", FUNCTION, constant);
        } else if (repeats != null) {
            splice.withField("REPEATS", REPEATS, constant);
        }
    }

    /** Takes the constants from the splice, which is the class's data. */
    private void initialize(CodeBuilder code) {
        int splice = code.allocateLocal(TypeKind.REFERENCE);
        code.invokestatic(CD_MethodHandles, "lookup", MethodTypeDesc.of(CD_MethodHandles_Lookup))
                .ldc(DEFAULT_NAME)
                .ldc(SPLICE)
                .invokestatic(
                        CD_MethodHandles,
                        "classData",
                        MethodTypeDesc.of(CD_Object, CD_MethodHandles_Lookup, CD_String, CD_Class))
                .checkcast(SPLICE)
                .astore(splice);
        ClassDesc exit = shared ? of(Exit.Shared.class) : LINKED;
        if (!shared) {
            code.aload(splice).getfield(SPLICE, "exit", EXIT).checkcast(exit);
            code.new_(SELF).dup().invokespecial(SELF, INIT_NAME, MTD_void).putfield(exit, "invoker", INVOKER);
        }
        code.aload(splice).invokevirtual(SPLICE, "firstFrame", MethodTypeDesc.of(FRAME));
        code.putstatic(SELF, "FRAME", FRAME);
        if (observed || repeats != null) {
            code.aload(splice).getfield(SPLICE, "exit", EXIT).checkcast(exit);
            code.getfield(exit, "target", targetType).putstatic(SELF, "TARGET", targetType);
        }
        if (observed) {
            code.aload(splice).getfield(SPLICE, "site", SITE).dup();
            code.getfield(SITE, "observer", OBSERVER).putstatic(SELF, "OBSERVER", OBSERVER);
            code.getfield(SITE, "function", FUNCTION).putstatic(SELF, "FUNCTION", FUNCTION);
        } else if (repeats != null) {
            code.aload(splice).getfield(SPLICE, "site", SITE);
            code.getfield(SITE, "repeats", REPEATS).putstatic(SELF, "REPEATS", REPEATS);
        }
        code.return_();
    }

    private void enter(CodeBuilder code) {
        narrowArguments(code);
        if (repeats != null) {
            enterOrRepeat(code, repeats.likeness);
            return;
        }
        if (observed) {
            Label inTool = code.newLabel();
            code.invokestatic(of(ToolThread.class), "runsTool", MethodTypeDesc.of(CD_boolean));
            code.ifne(inTool);
            observe(code);
            code.labelBinding(inTool);
        }
        Frame frame = fillFrame(code);
        code.aload(frame.itself).invokevirtual(FRAME, "run", MTD_void);
        returnResult(code, frame);
    }

    /** Leaves each argument in its variable as the function takes it. */
    private void narrowArguments(CodeBuilder code) {
        for (int i = 0; i < arity; i++) {
            if (!entryType.parameterType(i).equals(type.parameterType(i))) {
                code.lload(code.parameterSlot(i)).l2i().istore(code.parameterSlot(i));
            }
        }
    }

    /**
     * Writes this, in which both ways that need the frame share the code that fills it.
     *
     * {@snippet :
     * long digest = REPEATS.digest(a * FACTOR + b);
     * Known known = REPEATS.begin(digest);
     * if (known != null && known.end(r = TARGET(a, b))) return r;   // or known.refused(), if that throws
     * CallFrame frame = ...;
     * if (known == null) frame.run(); else frame.endedOtherwise(known);
     * }
     */
    private void enterOrRepeat(CodeBuilder code, Likeness likeness) {
        int digest = storeDigest(code, likeness);
        int known = code.allocateLocal(TypeKind.REFERENCE);
        int returned = code.allocateLocal(TypeKind.INT);
        Label withFrame = code.newLabel();
        Label otherwise = code.newLabel();
        code.iconst_0().istore(returned).getstatic(SELF, "REPEATS", REPEATS).lload(digest);
        code.invokevirtual(REPEATS, "begin", MethodTypeDesc.of(KNOWN, CD_long)).astore(known);
        code.aload(known).ifnull(withFrame);
        Label calling = code.newBoundLabel();
        callTarget(code).istore(returned);
        Label called = code.newBoundLabel();
        code.aload(known).iload(returned).invokevirtual(KNOWN, "end", MethodTypeDesc.of(CD_boolean, CD_int));
        code.ifeq(withFrame).iload(returned).ireturn();

        code.exceptionCatchAll(calling, called, code.newBoundLabel());
        code.aload(known).invokevirtual(KNOWN, "refused", MTD_void).athrow();

        code.labelBinding(withFrame);
        Frame frame = fillFrame(code);
        code.aload(frame.itself).lload(digest).putfield(FRAME, "digest", CD_long);
        code.aload(known).ifnonnull(otherwise).aload(frame.itself).invokevirtual(FRAME, "run", MTD_void);
        returnResult(code, frame);
        put(code.labelBinding(otherwise), frame, arity, result, returned);
        code.aload(frame.itself).aload(known).invokevirtual(FRAME, "endedOtherwise", MethodTypeDesc.of(CD_void, KNOWN));
        returnResult(code, frame);
    }

    /** The functions whose calls can be alike take only whole numbers and segments, and return an int. */
    private int storeDigest(CodeBuilder code, Likeness likeness) {
        code.getstatic(SELF, "REPEATS", REPEATS).lconst_0();
        for (int i = 0; i < arity; i++) {
            code.loadConstant(Repeats.FACTOR).lmul();
            loadAsLong(code, i);
            if (likeness.isBuffer(i)) {
                code.loadConstant(likeness.inPlace()).lcmp().i2l();
            }
            code.ladd();
        }
        int digest = code.allocateLocal(TypeKind.LONG);
        code.invokevirtual(REPEATS, "digest", MethodTypeDesc.of(CD_long, CD_long))
                .lstore(digest);
        return digest;
    }

    /** Calls the library with the arguments, and leaves its result on the stack. */
    private CodeBuilder callTarget(CodeBuilder code) {
        code.getstatic(SELF, "TARGET", targetType);
        if (shared) {
            return callShared(code);
        }
        for (int i = 0; i < arity; i++) {
            code.loadLocal(argument(i), code.parameterSlot(i));
        }
        return code.invokevirtual(CD_MethodHandle, "invokeExact", type);
    }

    private CodeBuilder callShared(CodeBuilder code) {
        for (int i = 0; i < SharedDowncall.ARGUMENTS; i++) {
            if (i < arity) {
                loadAsLong(code, i);
            } else {
                code.lconst_0();
            }
        }
        int segments = 0;
        for (int i = 0; i < arity; i++) {
            if (argument(i) == TypeKind.REFERENCE) {
                code.aload(code.parameterSlot(i));
                segments++;
            }
        }
        for (; segments < SharedDowncall.SEGMENTS; segments++) {
            code.getstatic(SEGMENT, "NULL", SEGMENT);
        }
        code.invokestatic(of(SharedDowncall.class), "call", SHARED_CALL);
        return result == TypeKind.VOID ? code.pop2() : code.conversion(TypeKind.LONG, result);
    }

    /** Leaves an argument that is a whole number or a segment on the stack, as C has it. */
    private void loadAsLong(CodeBuilder code, int index) {
        code.loadLocal(argument(index), code.parameterSlot(index));
        if (argument(index) == TypeKind.REFERENCE) {
            code.invokeinterface(SEGMENT, "address", MethodTypeDesc.of(CD_long));
        } else {
            code.conversion(argument(index), TypeKind.LONG);
        }
    }

    /** Writes {@code entering(start); r = TARGET(a, b);} and only then fills the frame, for {@code observed(start, end)}. */
    private void observe(CodeBuilder code) {
        int start = storeTime(code);
        code.getstatic(SELF, "OBSERVER", OBSERVER).getstatic(SELF, "FUNCTION", FUNCTION);
        code.lload(start).invokeinterface(OBSERVER, "entering", MethodTypeDesc.of(CD_void, FUNCTION, CD_long));
        int returned = storeResult(callTarget(code));
        int end = storeTime(code);
        Frame frame = fillFrame(code);
        put(code, frame, arity, result, returned);
        code.aload(frame.itself)
                .getstatic(SELF, "OBSERVER", OBSERVER)
                .lload(start)
                .lload(end);
        code.invokevirtual(FRAME, "observed", MethodTypeDesc.of(CD_void, OBSERVER, CD_long, CD_long));
        returnResult(code, frame);
    }

    private void exit(CodeBuilder code) {
        Frame frame = Frame.in(code.parameterSlot(1), code);
        code.aload(code.parameterSlot(0));
        for (int i = 0; i < arity; i++) {
            get(code, frame, i, argument(i));
        }
        int returned = storeResult(code.invokevirtual(CD_MethodHandle, "invokeExact", type));
        put(code, frame, arity, result, returned);
        code.return_();
    }

    private TypeKind argument(int index) {
        return TypeKind.from(type.parameterType(index));
    }

    private static int storeTime(CodeBuilder code) {
        int local = code.allocateLocal(TypeKind.LONG);
        code.invokestatic(of(System.class), "nanoTime", MethodTypeDesc.of(CD_long));
        code.lstore(local);
        return local;
    }

    /** Returns a local variable with the result on the stack, if the function has one. */
    private int storeResult(CodeBuilder code) {
        int local = code.allocateLocal(result);
        if (result != TypeKind.VOID) {
            code.storeLocal(result, local);
        }
        return local;
    }

    /** Puts the arguments into the thread's frame. */
    private Frame fillFrame(CodeBuilder code) {
        int local = code.allocateLocal(TypeKind.REFERENCE);
        code.getstatic(SELF, "FRAME", FRAME).invokevirtual(FRAME, "begin", MethodTypeDesc.of(FRAME));
        Frame frame = Frame.in(local, code.astore(local));
        for (int i = 0; i < arity; i++) {
            put(code, frame, i, argument(i), code.parameterSlot(i));
        }
        return frame;
    }

    private void returnResult(CodeBuilder code, Frame frame) {
        TypeKind wanted = TypeKind.from(entryType.returnType());
        if (result != TypeKind.VOID) {
            get(code, frame, arity, result);
        }
        if (wanted != result) {
            code.i2l();
        }
        code.return_(wanted);
    }

    /** Puts a local variable into a frame. A method for that would be hot enough to cost a short job a compilation. */
    private static void put(CodeBuilder code, Frame frame, int index, TypeKind kind, int local) {
        if (kind == TypeKind.REFERENCE) {
            code.aload(frame.itself).loadConstant(index).aload(local);
            code.invokevirtual(FRAME, "putSegment", MethodTypeDesc.of(CD_void, CD_int, SEGMENT));
        } else if (kind != TypeKind.VOID) {
            code.aload(frame.values).loadConstant(index).loadLocal(kind, local);
            if (isReal(kind)) {
                code.conversion(kind, TypeKind.DOUBLE);
                code.invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
            } else {
                code.conversion(kind, TypeKind.LONG);
            }
            code.lastore();
        }
    }

    /** Leaves one of a frame's values on the stack. */
    private static void get(CodeBuilder code, Frame frame, int index, TypeKind kind) {
        if (kind == TypeKind.REFERENCE) {
            code.aload(frame.itself)
                    .loadConstant(index)
                    .invokevirtual(FRAME, "getSegment", MethodTypeDesc.of(SEGMENT, CD_int));
            return;
        }
        code.aload(frame.values).loadConstant(index).laload();
        if (isReal(kind)) {
            code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
        }
        code.conversion(isReal(kind) ? TypeKind.DOUBLE : TypeKind.LONG, kind);
    }

    private static boolean isReal(TypeKind kind) {
        return kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE;
    }
}
