"""The fox and its enemies, facing right, with the origin between the feet."""

from math import cos, sin, tau

from svg import CREAM, INK, Drawing, box, disc, group, line, mirrored, oval, path, shaded, sparkle, standing

WHITE = "#fff"
BLUSH = "#ff9d94"


def eyes(spread: float, mood: str) -> str:
    """A pair of eyes about the origin: "calm", "cross", "shut" or "dizzy"."""
    if mood == "shut":
        return mirrored(group(line("M3 -3.5L-3 0L3 3.5", INK, 2.4), x=spread))
    if mood == "dizzy":
        return mirrored(group(line("M-3 -3L3 3M3 -3L-3 3", INK, 2.2), x=spread))
    eye = oval(0, 0, 3.7, 4.9, INK) + disc(0.9, -1.7, 1.6, WHITE) + disc(-1.2, 2.2, 0.7, WHITE)
    brows = mirrored(line(f"M{spread - 4} -4.5L{spread + 4.5} -8", INK, 2.3)) if mood == "cross" else ""
    return group(eye, x=-spread) + group(eye, x=spread) + brows


def fox_head(mood: str, ear_turn: float) -> str:
    ear = shaded(
        "M-9 7C-14 -3 -14 -14 -11 -22Q-10.3 -23.7 -8.5 -23C0 -20 6 -14 10 -6Z",
        "#f5863a",
        path("M-17 -26H5L0 -17Q-7 -18 -15 -12Z", "#9c4a3c"),
        path("M-6.5 2C-9 -3 -9.5 -9 -8.5 -14C-3 -12 1 -9 3.5 -4Z", "#ffe2c2"),
        path("M-4.5 1Q-6.5 -4 -6 -9Q-2 -7 .5 -3Z", "#f6a08c"),
    )
    skull = shaded(
        "M0 -43C14 -43 22 -35 24 -25Q26 -19 33 -17Q33 -12 27 -8C20 -2 11 0 0 0C-11 0 -21 -4 -28 -11"
        "L-26 -14.5Q-29 -15 -31 -18Q-26 -20 -24 -25C-22 -35 -14 -43 0 -43Z",
        "fur",
        path("M-32 -16C-20 -20 -4 -20 4 -14H14Q24 -18 36 -16V2H-32Z", "cream"),
        line("M-18 -31Q-15 -38 -6 -39.5", "#ffc884", 2.4),
    )
    mouth = (
        oval(13, -6.5, 3, 3.3, "#b83a55")
        if mood == "shut"
        else line("M7 -9Q10.5 -5.5 14 -10Q16 -7 19 -9", "#5b3044", 1.5)
    )
    return "".join(
        [
            group(mirrored(group(ear, x=-12, y=6)), y=-40, turn=ear_turn),
            path("M-6 -40Q-5 -46 1 -48.5Q0 -45.5 1.5 -44Q4 -46 7 -45.5Q5 -43 6 -40Z", "#ffa94d"),
            skull,
            group(eyes(10.5, mood), mirrored(oval(10, -9.5, 2.6, 1.4, "#ffe9cc")), x=7, y=-21.5),
            oval(-10, -12, 4, 2.3, BLUSH),
            path("M10.5 -15.5Q14 -17 17.5 -15.5Q17.5 -12.5 14 -11.5Q10.5 -12.5 10.5 -15.5Z", INK),
            mouth,
        ]
    )


def fox(
    stride: float = 0,
    lean: float = 0,
    hop: float = 0,
    breath: float = 0,
    wag: float = 0,
    mood: str = "calm",
    lift: float = 0,
) -> Drawing:
    """`stride` swings the limbs in degrees; `lift` raises the near foot, or the far one if negative."""

    def leg(fur: str, boot: str) -> str:
        shoe = path("M-4 7H4V9.5Q9 10 9 13.5Q9 15 7.5 15H-2.5Q-4 15 -4 13.5Z", boot)
        return box(-3.3, -3, 6.6, 12, 3, fur) + shoe + box(-4.6, 5.5, 9.2, 3.2, 1.5, "#f2c58e")

    arm = line("M0 0V9", "#f5863a", 5.6) + line("M0 0V2.5", "#5ab6f0", 7.2) + disc(0, 10.5, 3.6, "#ffe2bd")
    tail = shaded(
        "M2 -4C-6 -1 -10 -4 -11 -10C-12 -18 -18 -24 -26 -26C-25 -20 -30 -15 -29 -7C-27 7 -11 11 2 4Z",
        "fur",
        path("M-9 -17L-16 -11L-18 -15L-22 -8L-25 -12L-33 -6V-30H-9Z", "cream"),
    )
    tunic = shaded(
        "M-9 -22H9Q12 -10 13 0Q13 2 11 2.5Q0 5 -11 2.5Q-13 2 -13 0Q-12 -10 -9 -22Z",
        "tunic",
        line("M-13 2Q0 5.5 13 2", "#9bd8fa", 3),
        line("M-13 -6Q0 -3.5 13 -6", "#804739", 3.6),
        box(2, -7.6, 6, 5.6, 1.5, "#ffd05c"),
    )
    upper = group(
        group(arm, x=7, y=-14, turn=stride - 22),
        tunic,
        group(arm, x=-7, y=-14, turn=14 - stride),
        group(
            path("M0 -3C-7 -1 -11 -6 -20 -5L-17 -1.5L-19 2C-11 1 -7 5 0 3Z", "scarf"),
            x=-8,
            y=-18,
            turn=lean * 1.5 + wag - 22,
        ),
        box(-12, -23, 24, 9, 4.5, "scarf"),
        group(fox_head(mood, -abs(lean) * 0.4), x=1, y=-18.5 + breath * 0.5, turn=-lean * 0.5, scale=0.8),
        y=-14 + breath,
        turn=lean,
    )
    return standing(
        96,
        96,
        group(
            group(tail, x=-9, y=-18, turn=wag - lean * 0.9, scale=0.95),
            group(leg("#d95c2b", "#b06a3f"), x=4, y=-15 - max(0, -lift), turn=-stride),
            group(leg("#f5863a", "#cf8a50"), x=-5, y=-15 - max(0, lift), turn=stride),
            upper,
            y=-hop,
        ),
    )


def jelly(fill: str, depth: str, mood: str) -> str:
    body = shaded(
        "M-3 -49C4 -47 6 -42 12 -38C23 -31 28 -21 28 -11C28 -1 17 2 0 2C-17 2 -28 -1 -28 -11"
        "C-28 -24 -19 -34 -9 -40C-5 -42.5 -6 -48 -3 -49Z",
        fill,
        path("M-30 -12Q-10 2 30 -9V4H-30Z", depth, 0.5),
        line("M-14 -2Q0 0 14 -2", WHITE, 1.4, 0.35),
        line("M-20 -22Q-17 -30 -10 -34", WHITE, 3.6, 0.8),
        disc(-22, -15.5, 1.8, WHITE, 0.8),
        disc(-13, -11, 2.6, WHITE, 0.2),
    )
    mouth = path("M-4 5.5Q0 6.5 4 5.5Q3.5 11 0 11Q-3.5 11 -4 5.5Z", INK) + path("M.5 6H3.2L2 8.8Z", WHITE)
    if mood == "shut":
        mouth = line("M-4 8L-2 6.5L0 8L2 6.5L4 8", INK, 1.6)
    return body + group(eyes(9, mood), mirrored(oval(14, 6.5, 3.4, 2, BLUSH, 0.85)), mouth, x=7, y=-20)


def slime(squash: float, mood: str = "cross", turn: float = 0) -> Drawing:
    return standing(80, 80, group(jelly("slime", "#2168c9", mood), squash=squash, turn=turn))


def king(squash: float, mood: str = "cross", turn: float = 0) -> Drawing:
    points = ((-15, -14), (0, -18), (15, -14))
    crown = group(
        path("M-12 -1Q-10 -13 0 -13Q10 -13 12 -1Z", "#c22f50"),
        shaded("M-13 1L-15 -14L-7 -7L0 -18L7 -7L15 -14L13 1Q0 5 -13 1Z", "gold", line("M-14 1Q0 5 14 1", "#d97f22", 4)),
        *(disc(x, y, 2.2, "#ffe47a") for x, y in points),
        path("M0 -8.5L3 -4.5L0 -.5L-3 -4.5Z", "scarf"),
        mirrored(disc(8.5, -3.2, 1.5, "#4aa8e8")),
        y=-37,
        turn=-5,
        scale=0.98,
    )
    whiskers = group(mirrored(path("M0 -1C4 -4 7 2 13 -2C12 5 4 5 0 2Z", "cream")), x=7, y=-15.5, scale=0.85)
    return standing(
        208, 208, group(jelly("royal", "#5230ad", mood), whiskers, crown, scale=2.62, squash=squash, turn=turn)
    )


def boar(
    stride: float = 0, tilt: float = 0, hop: float = 0, nod: float = 0, mood: str = "cross", gallop: bool = False
) -> Drawing:
    def leg(x: float, turn: float, colour: str) -> str:
        return group(
            shaded("M-6.5 -4H6.5L5 15Q5 17 3 17H-3Q-5 17 -5 15Z", colour, box(-7, 12, 14, 6, 0, "#45293a")),
            x=x,
            y=-16,
            turn=turn,
        )

    # A gallop moves the legs in front and hind pairs, a walk in diagonal ones.
    far = stride * 0.7 if gallop else -stride
    tusk = path("M-3 3C4 7 11 1 9 -12C6 -6 3 -3 -3 -3Z", "cream")
    head = group(
        group(tusk, x=24, y=6, scale=0.8),
        path("M6 -17Q9 -29 17 -29Q19 -20 15 -12Z", "#7a4739"),
        shaded("M-15 -8C-10 -23 12 -23 19 -8L26 -3V14C12 23 -20 20 -15 -8Z", "#e3ab7c", oval(8, 21, 22, 9, "#c4815a")),
        path("M-3 -15Q-7 -28 -17 -28Q-20 -16 -11 -9Z", "#8f5642"),
        path("M-7 -15Q-9 -23 -14.5 -24Q-15.5 -17 -11 -13Z", "#f6a08c"),
        group(eyes(8, mood), x=7, y=-5, scale=0.85),
        oval(21, 7, 9.5, 8, "#e0837c"),
        oval(22, 6, 8.5, 7, "#fbab9c"),
        oval(19.5, 6, 1.5, 2.5, "#8a3f4a"),
        oval(25.5, 6, 1.5, 2.5, "#8a3f4a"),
        group(tusk, x=5, y=12, turn=-14),
        x=15,
        y=-31,
        turn=nod,
    )
    trunk = group(
        line("M-35 -33Q-44 -33 -43 -41", "#a3573f", 3),
        oval(-43, -43, 2.8, 4, "#5a3238"),
        path("M-34 -42L-36 -53L-27 -51L-26 -61L-17 -56L-13 -66L-5 -59L1 -67L6 -58L14 -61L16 -45Z", "#7d3a3a"),
        shaded(
            "M-38 -29C-38 -47 -20 -55 0 -55C18 -55 28 -44 28 -30C28 -14 14 -9 -6 -9C-26 -9 -38 -14 -38 -29Z",
            "hide",
            line("M-27 -42Q-30 -36 -29 -30M-18 -46Q-22 -38 -20 -29M-9 -47Q-12 -41 -11 -35", "#f7d3a4", 3),
        ),
        head,
        turn=tilt,
        y=tilt * 0.1,
    )
    stars = "".join(sparkle(x + nod * 0.4, y, 6, "#ffe47a") for x, y in ((4, -72), (22, -68 - tilt), (37, -60 + tilt)))
    return standing(
        112,
        96,
        group(
            leg(-15, far, "#7d3a3a"),
            leg(18, -far, "#7d3a3a"),
            leg(-25, stride, "#a3573f"),
            leg(7, -stride, "#a3573f"),
            trunk,
            stars if mood == "dizzy" else "",
            x=-1,
            y=-hop,
        ),
    )


def wisp(phase: float) -> Drawing:
    sway, curl = 4 * sin(phase), 3 * cos(phase)
    flame = (
        f"M{sway - 4} -38C8 -32 7 -26 12 -21Q15 -24 {15 + curl} -29C22 -20 23 -10 23 -1C23 13 12 21 -1 21"
        f"C-10 21 -14 {26 + curl} -27 {24 + curl}Q-19 19 -20 12C-25 2 -24 -12 {-19 - curl} -24Q-15 -19 -12 -19"
        f"C-6 -25 {sway - 1} -30 {sway - 4} -38Z"
    )
    face = group(eyes(8, "cross"), oval(0, 8, 2.4, 3, INK), mirrored(oval(13, 6.5, 3, 1.8, BLUSH)), x=4)
    return standing(
        80,
        96,
        group(
            shaded(flame, "#a57cf2", group(path(flame, "wisp"), x=1, y=1, scale=0.84), oval(3, 1, 15, 14, CREAM, 0.85)),
            face,
            y=-38 + 2.5 * sin(phase),
        ),
    )


def frames() -> dict[str, Drawing]:
    quarters = [tau * i / 4 for i in range(4)]
    sixths = [tau * i / 6 for i in range(6)]
    animations = {
        "fox_idle": [fox(breath=0.8 - 0.8 * cos(p), wag=6 * sin(p)) for p in quarters],
        "fox_run": [fox(46 * cos(p), 9, 3.5 * abs(cos(p)), wag=9 * sin(p), lift=4 * sin(p)) for p in sixths],
        "fox_dash": [fox(72, 27, 1, wag=-8, mood="cross")],
        "fox_hurt": [fox(-30, -14, 2, wag=-14, mood="shut")],
        "slime_idle": [slime(1 + 0.06 * sin(p), turn=1.5 * cos(p)) for p in quarters],
        "slime_windup": [slime(1.3, "shut")],
        "slime_leap": [slime(0.8, turn=10)],
        "king_idle": [king(1 + 0.04 * sin(p), turn=cos(p)) for p in quarters],
        "king_windup": [king(1.27, "shut")],
        "king_leap": [king(0.86, turn=5)],
        "boar_walk": [boar(24 * sin(p), hop=1.5 * abs(cos(p)), nod=3 * sin(p)) for p in quarters],
        "boar_windup": [boar(stride, 6, nod=nod, gallop=True) for stride, nod in ((35, 10), (-8, 15))],
        "boar_charge": [boar(60, 2, 3, 14, gallop=True), boar(-30, 6, 1, 12, gallop=True)],
        "boar_stunned": [boar(52, tilt, -4, nod, "dizzy", True) for tilt, nod in ((-3, -9), (2, 9))],
        "wisp": [wisp(p) for p in quarters],
    }
    return {f"{name}_{i}": frame for name, poses in animations.items() for i, frame in enumerate(poses)}
