"""The built-in themes of generated logic grids. Each is written as a user's own theme would be."""

THEMES = {
    "fair": """
        child: Amara, Bruno, Chen, Dilys, Emeka, Freya, Gita, Hugo
        price (pays): $2, $3, $4, $5, $6, $7, $8, $9
        ride (rides the): big wheel, carousel, dodgems, ghost train, log flume, pirate ship, slide, teacups
        snack (eats): candyfloss, chips, doughnuts, fudge, ice cream, pancakes, popcorn, pretzels
        prize (wins the): balloon, coconut, kite, marbles, robot, teddy, whistle, yo-yo
        cap (wears): black, blue, green, orange, pink, red, white, yellow
    """,
    "concert": """
        pupil: Ines, Jamal, Kofi, Lena, Mateo, Nadia, Oskar, Priya
        time (starts at): 6:00, 6:15, 6:30, 6:45, 7:00, 7:15, 7:30, 7:45
        instrument (plays the): cello, clarinet, flute, guitar, harp, oboe, piano, trumpet
        piece (performs the): ballad, jig, lullaby, march, minuet, polka, tango, waltz
        teacher (studies with): Mr Abara, Mr Doyle, Mr Kato, Mr Novak, Ms Lund, Ms Osei, Ms Rossi, Ms Weiss
        flower (is given): daisies, irises, lilies, orchids, peonies, poppies, roses, tulips
    """,
    "gardens": """
        gardener: Quinn, Rosa, Sanjay, Tomas, Uma, Viktor, Wanda, Yusuf
        plot (works on): 1, 2, 3, 4, 5, 6, 7, 8
        crop (grows): beans, carrots, garlic, leeks, onions, peas, pumpkins, radishes
        tool (borrows the): barrow, fork, hoe, hose, ladder, rake, spade, trowel
        visitor (spots the): badger, fox, frog, hedgehog, mole, owl, robin, squirrel
        drink (brings): cider, cocoa, coffee, juice, lemonade, milk, tea, water
    """,
    "voyage": """
        captain: Astrid, Bashir, Carmen, Dmitri, Esi, Farid, Greta, Hana
        day (ordered, leaves on): Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday
        ship (commands the): Albatross, Comet, Dolphin, Heron, Lantern, Mermaid, Petrel, Zephyr
        cargo (carries): cinnamon, copper, cotton, olives, rice, salt, silk, timber
        port (sails to): Bergen, Cadiz, Dakar, Genoa, Kochi, Lisbon, Mombasa, Oslo
        pet (keeps the): cat, ferret, goat, hen, monkey, parrot, terrier, tortoise
    """,
}
