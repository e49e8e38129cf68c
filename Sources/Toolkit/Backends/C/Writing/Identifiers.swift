import WirejigCore

/// What C and C++ allow in a name.
enum Identifiers {
  /// The keywords of both up to C23 and C++23, and the macros and functions of common headers.
  private static let reserved = words(
    """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield
    compl concept const const_cast consteval constexpr constinit continue decltype default delete do double
    dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace
    new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires
    restrict return short signed sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void volatile while
    xor xor_eq aligned_alloc assert at_quick_exit complex errno far i386 imaginary interface linux math_errhandling
    memchr memcmp memcpy memmove memset mips near noreturn offsetof powerpc quick_exit sa_handler sa_sigaction
    si_addr si_band si_pid si_status si_uid si_value sparc st_atime st_ctime st_mtime stderr stdin stdout sun unix
    va_arg va_copy va_end va_list va_start pixel vector
    """)

  /// The first words of the runtime's names and of standard macros.
  private static let reservedPrefixes = words(
    """
    wj wirejig int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 intmax uintmax intptr uintptr size ptrdiff
    sig wchar wint char schar uchar shrt ushrt long ulong llong ullong flt dbl ldbl decimal exit seek rand mb fp
    huge math fopen filename tmp lc clocks
    """)

  private static func words(_ text: String) -> Set<String> {
    Set(text.split(whereSeparator: \.isWhitespace).map(String.init))
  }

  /// In snake case, for a name that stands alone.
  static func variable(_ name: String) -> String {
    let spelled = name.snakeCase
    return spelled.utf8.first?.isDigit == true ? "n" + spelled : spelled
  }

  /// It has no underscore, so two protocols with different prefixes can share no name.
  static func prefix(ofProtocol name: String) -> String {
    let prefix = variable(name).filter { $0 != "_" }
    return reservedPrefixes.contains(prefix) ? prefix + "wire" : prefix
  }

  static func isReserved(_ name: String) -> Bool {
    reserved.contains(name) || name.hasSuffix("_t")
  }

  /// The name; or else the name with an underscore, and then a number, after it.
  static func free(_ name: String, isTaken: (String) -> Bool) -> String {
    var (spelling, number) = (name, 1)
    while isReserved(spelling) || isTaken(spelling) {
      (spelling, number) = ("\(name)_\(number > 1 ? "\(number)" : "")", number + 1)
    }
    return spelling
  }
}
