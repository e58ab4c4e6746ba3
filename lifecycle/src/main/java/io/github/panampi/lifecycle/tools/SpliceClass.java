package io.github.panampi.lifecycle.tools;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_MethodHandles;
import static java.lang.constant.ConstantDescs.CD_MethodHandles_Lookup;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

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
 * public void call(MethodHandle function, CallFrame frame) {   // unless the exit is shared
 *     frame.values[2] = (int) function.invokeExact((int) frame.values[0], frame.values[1]);
 * }
 * }
 */
final class SpliceClass {
    static final ClassDesc FRAME = of(CallFrame.class);
    static final ClassDesc SEGMENT = of(MemorySegment.class);

    private static final ClassDesc SELF = ClassDesc.of(SpliceClass.class.getPackageName(), "Splice");
    private static final ClassDesc SPLICE = of(ToolSplice.class);
    private static final ClassDesc EXIT = of(Exit.class);
    private static final ClassDesc LINKED = of(Exit.Linked.class);
    private static final ClassDesc INVOKER = of(Exit.Linked.Invoker.class);
    private static final ClassDesc SITE = of(WrappedFunction.class);
    private static final ClassDesc OBSERVER = of(CallObserver.class);
    private static final ClassDesc FUNCTION = of(NativeFunction.class);
    private static final ClassDesc REPEATS = of(Repeats.class);
    private static final ClassDesc KNOWN = of(Repeats.Known.class);

    /** The function's own type. */
    private final MethodTypeDesc type;

    private final MethodTypeDesc entryType;
    private final ArgumentLocals arguments;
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
        arguments = new ArgumentLocals(type);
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

    static ClassDesc of(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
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
        arguments.narrow(code, entryType);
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
        FrameLocals frame = fillFrame(code);
        code.aload(frame.itself()).invokevirtual(FRAME, "run", MTD_void);
        returnResult(code, frame);
    }

    /**
     * Writes this, in which both ways that need the frame share the code that fills it.
     *
     * {@snippet :
     * long digest = REPEATS.digest(a * FACTOR + b);
     * Known known = mayBePassed(b) ? REPEATS.begin(digest) : null;
     * if (known != null && known.end(r = TARGET(a, b))) return r;   // or known.refused(), if that throws
     * CallFrame frame = ...;
     * if (known == null) frame.run(); else frame.endedOtherwise(known);
     * }
     */
    private void enterOrRepeat(CodeBuilder code, Likeness likeness) {
        int digest = code.allocateLocal(TypeKind.LONG);
        arguments.digest(code.getstatic(SELF, "REPEATS", REPEATS), likeness);
        code.invokevirtual(REPEATS, "digest", MethodTypeDesc.of(CD_long, CD_long))
                .lstore(digest);
        int known = code.allocateLocal(TypeKind.REFERENCE);
        int returned = code.allocateLocal(TypeKind.INT);
        Label withFrame = code.newLabel();
        Label otherwise = code.newLabel();
        code.iconst_0().istore(returned).aconst_null().astore(known);
        arguments.jumpIfRefused(code, withFrame);
        code.getstatic(SELF, "REPEATS", REPEATS).lload(digest);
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
        FrameLocals frame = fillFrame(code);
        code.aload(frame.itself()).lload(digest).putfield(FRAME, "digest", CD_long);
        code.aload(known).ifnonnull(otherwise).aload(frame.itself()).invokevirtual(FRAME, "run", MTD_void);
        returnResult(code, frame);
        frame.put(code.labelBinding(otherwise), arity, result, returned);
        code.aload(frame.itself())
                .aload(known)
                .invokevirtual(FRAME, "endedOtherwise", MethodTypeDesc.of(CD_void, KNOWN));
        returnResult(code, frame);
    }

    /** Calls the library with the arguments, and leaves its result on the stack. */
    private CodeBuilder callTarget(CodeBuilder code) {
        code.getstatic(SELF, "TARGET", targetType);
        return shared ? arguments.passToAddress(code) : arguments.passToHandle(code);
    }

    /** Writes {@code entering(start); r = TARGET(a, b);} and only then fills the frame, for {@code observed(start, end)}. */
    private void observe(CodeBuilder code) {
        int start = storeTime(code);
        code.getstatic(SELF, "OBSERVER", OBSERVER).getstatic(SELF, "FUNCTION", FUNCTION);
        code.lload(start).invokeinterface(OBSERVER, "entering", MethodTypeDesc.of(CD_void, FUNCTION, CD_long));
        int returned = storeResult(callTarget(code));
        int end = storeTime(code);
        FrameLocals frame = fillFrame(code);
        frame.put(code, arity, result, returned);
        code.aload(frame.itself())
                .getstatic(SELF, "OBSERVER", OBSERVER)
                .lload(start)
                .lload(end);
        code.invokevirtual(FRAME, "observed", MethodTypeDesc.of(CD_void, OBSERVER, CD_long, CD_long));
        returnResult(code, frame);
    }

    private void exit(CodeBuilder code) {
        FrameLocals frame = FrameLocals.in(code.parameterSlot(1), code);
        code.aload(code.parameterSlot(0));
        for (int i = 0; i < arity; i++) {
            frame.get(code, i, arguments.kind(i));
        }
        int returned = storeResult(code.invokevirtual(CD_MethodHandle, "invokeExact", type));
        frame.put(code, arity, result, returned);
        code.return_();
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
    private FrameLocals fillFrame(CodeBuilder code) {
        int local = code.allocateLocal(TypeKind.REFERENCE);
        code.getstatic(SELF, "FRAME", FRAME).invokevirtual(FRAME, "begin", MethodTypeDesc.of(FRAME));
        FrameLocals frame = FrameLocals.in(local, code.astore(local));
        for (int i = 0; i < arity; i++) {
            frame.put(code, i, arguments.kind(i), code.parameterSlot(i));
        }
        return frame;
    }

    private void returnResult(CodeBuilder code, FrameLocals frame) {
        TypeKind wanted = TypeKind.from(entryType.returnType());
        if (result != TypeKind.VOID) {
            frame.get(code, arity, result);
        }
        if (wanted != result) {
            code.i2l();
        }
        code.return_(wanted);
    }
}
