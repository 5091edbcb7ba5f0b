//! Measures the stack's high-water mark, by filling it with a pattern and seeing how much is
//! overwritten.

use core::arch::asm;

const PAINT: u32 = 0x57AC_C0DE;
/// How much stack is filled, which is far more than the firmware may use.
const PAINTED_BYTES: usize = 256 << 10;

/// Runs `work`, and gives the most stack that it used, in bytes.
#[inline(never)]
pub fn measure<T>(work: &mut dyn FnMut() -> T) -> (T, usize) {
    let top: usize;
    // SAFETY: it only reads the stack pointer.
    unsafe { asm!("mv {}, sp", out(reg) top, options(nomem, nostack)) };
    let bottom = top - PAINTED_BYTES;
    // SAFETY: this is aligned RAM below the stack pointer, which nothing uses: RISC-V has no red
    // zone, interrupts are off, and `memory.x` leaves megabytes there. The loop is assembly so
    // that it cannot itself call anything.
    unsafe {
        asm!(
            "2: sw {paint}, 0({at})",
            "addi {at}, {at}, 4",
            "bltu {at}, sp, 2b",
            paint = in(reg) PAINT,
            at = inout(reg) bottom => _,
        );
    }
    // Hidden from the optimiser, so that its frame cannot be merged into this one.
    let result = core::hint::black_box(work)();
    // SAFETY: this is the memory that was filled above, so every word is initialised.
    let is_touched = |at: &usize| unsafe { (*at as *const u32).read_volatile() } != PAINT;
    (result, top - (bottom..top).step_by(4).find(is_touched).unwrap_or(top))
}
