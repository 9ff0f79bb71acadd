//! Hands each command to the file that serves it. `syntax/command.rs` has the order of its operands.

use super::Machine;
use super::args::Args;
use super::ending::Ending;
use super::signal::{Flow, illegal, unsupported};
use crate::language::error::Code;
use crate::language::syntax::Verb as V;
use crate::pc::host::Change;

impl Machine {
    pub(super) fn command(&mut self, verb: V, args: &Args) -> Flow<()> {
        // A whole burst of these could take seconds.
        if matches!(
            verb,
            V::Paint | V::Draw | V::Bload | V::Bsave | V::Files | V::Save | V::Call
        ) {
            self.end_burst();
        }
        match verb {
            V::Cont => self.cont(),
            V::End => self.end(Ending::Finished),
            V::System => self.end(Ending::System),
            V::Stop => self.stop(),
            V::Return => self.return_to(args),
            V::Tron | V::Troff => self.trace(verb == V::Tron),

            V::Error if args.byte(0) == 0 => illegal("errors are numbered from 1"),
            V::Error => Err(Code(args.byte(0))
                .because("the program raised this error itself")
                .into()),
            V::OnError => self.on_error(args),
            V::Resume => self.resume(args),
            V::OnEvent => self.on_event(args),
            V::SwitchEvent => self.switch_event(args),

            V::Dim => self.dim(args.place(0)?),
            V::Erase => self.erase(args),
            V::OptionBase => Ok(self
                .variables
                .set_base((args.word(1) == Some("1")).into())?),
            V::Lset | V::Rset => self.justify(args, verb == V::Rset),
            V::Mid => self.mid_statement(args),
            // `resolve` has given these their own steps.
            V::Swap | V::Read => Err(Code::INTERNAL.into()),
            V::Restore => self.restore(args.line(0)),
            V::Randomize => self.randomize(args),

            V::Input => self.input(args),
            V::KeyDefine => self.define_key(args),
            V::KeyLine => self.key_line(args),
            V::Cls => self.cls(args),
            V::Color => self.color(args),
            V::Locate => self.locate_cursor(args),
            V::ViewPrint => Ok(self
                .screen
                .set_view(args.optional_byte(0).zip(args.optional_byte(2)))?),
            V::Width => self.width(args),

            V::Open => self.open(args),
            V::OpenShort => self.open_short(args),
            V::Close => Ok(match args.optional_byte(0) {
                Some(number) => self.files.close(number),
                None => self.files.close_all(),
            }?),
            V::InputFile => self.input_from_file(args),
            V::Field => self.field(args),
            V::GetRecord => self.get_record(args),
            V::PutRecord => self.put_record(args),
            V::Lock | V::Unlock => Ok(self.files.lock(args, verb == V::Lock)?),
            V::WidthFile => self.file_width(args.byte(0), args.byte(1)),
            V::WidthPrinter => self.printer_width(args.byte(0)),
            V::Files => self.list_files(args),
            V::Kill => self.kill(args),
            V::Name => self.rename(args),
            V::Mkdir => self.change_folder(args, |path| Change::MakeFolder(path)),
            V::Rmdir => self.change_folder(args, |path| Change::RemoveFolder(path)),
            V::Chdir => self.change_folder(args, |path| Change::EnterFolder(path)),

            V::Auto => self.auto(args),
            V::Chain => self.chain(args),
            V::Clear => self.clear_statement(args),
            V::Delete => self.delete(args),
            V::Edit => self.edit_line(args),
            V::List | V::Llist => self.list(args, verb == V::Llist),
            V::Load => self.load(args.string(0), args.has(1), args.has(1)),
            V::Merge => self.merge(args),
            V::New => self.new_program(),
            V::Renum => self.renum(args),
            V::Run => self.run_statement(args),
            V::Save => self.save(args),

            V::Call => self.call(args),
            V::Environ => self.set_environ(args.string(0)),
            V::SetDate => self.set_date(args.string(0)),
            V::SetTime => self.set_time(args.string(0)),
            V::Shell => self.shell(args),

            V::Screen => self.screen_mode(args),
            V::Pcopy => Ok(self.screen.copy_page(args.byte(0), args.byte(1))?),
            V::Palette => self.palette(args),
            V::PaletteUsing => self.palette_using(args.place(0)?),
            V::View => self.view(args),
            V::Window => self.window(args),
            V::Pset | V::Preset => self.pset(args, verb == V::Preset),
            V::Line => self.line(args),
            V::Circle => self.circle(args),
            V::Paint => self.paint(args),
            V::Draw => self.draw(args),
            V::GetPicture => self.get_picture(args),
            V::PutPicture => self.put_picture(args),

            V::Beep => self.beep(),
            V::Sound => self.sound(args),
            V::Play => self.play(args),

            V::DefSeg => self.def_seg(args),
            V::Poke => self.poke(args),
            V::Bload => self.bload(args),
            V::Bsave => self.bsave(args),

            // The address matters only to USR, which refuses. The original ignores the other two.
            V::DefUsr | V::Lcopy | V::Motor => Ok(()),
            V::Out | V::Wait => unsupported("access to hardware ports"),
            V::Ioctl => illegal("IOCTL is not supported: no device here takes control strings"),
        }
    }

    fn return_to(&mut self, args: &Args) -> Flow<()> {
        self.next = self.return_from_gosub()?;
        if let Some(number) = args.line(0) {
            self.next = self.layout.find(number)?;
        }
        Ok(())
    }

    fn trace(&mut self, on: bool) -> Flow<()> {
        self.tracing = on;
        self.end_burst();
        Ok(())
    }
}
